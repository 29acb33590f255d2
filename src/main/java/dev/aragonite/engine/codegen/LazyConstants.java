package dev.aragonite.engine.codegen;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.linq4j.tree.BlockStatement;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.ExpressionType;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.FieldDeclaration;
import org.apache.calcite.linq4j.tree.MemberDeclaration;
import org.apache.calcite.linq4j.tree.MethodCallExpression;
import org.apache.calcite.linq4j.tree.ParameterExpression;

/**
 * Calcite computes constant subexpressions when a class is loaded, so {@code 1 / 0} fails even in a
 * branch that is never taken. This has each one that may fail computed when it is first needed.
 */
final class LazyConstants extends TypedShuttle {
  private final IdentityHashMap<ParameterExpression, Expression> getters = new IdentityHashMap<>();

  private LazyConstants() {}

  /** The members of one class, with such static fields turned into methods. */
  static List<MemberDeclaration> of(List<MemberDeclaration> members) {
    LazyConstants lazy = new LazyConstants();
    List<MemberDeclaration> result = new ArrayList<>();
    List<MemberDeclaration> users = new ArrayList<>();
    for (MemberDeclaration member : members) {
      if (member instanceof FieldDeclaration field
          && Modifier.isStatic(field.modifier)
          && field.initializer != null) {
        Expression value = field.initializer.accept(lazy);
        boolean eager = value == field.initializer && !mayFail(value);
        result.addAll(eager ? List.of(field) : lazy.declare(field.parameter, value));
      } else {
        users.add(member);
      }
    }
    if (lazy.getters.isEmpty()) {
      return members;
    }
    users.forEach(user -> result.add(user.accept(lazy)));
    return result;
  }

  private static boolean mayFail(Expression value) {
    return value instanceof MethodCallExpression
        || value.getNodeType() == ExpressionType.Divide
        || value.getNodeType() == ExpressionType.Modulo;
  }

  private List<MemberDeclaration> declare(ParameterExpression constant, Expression value) {
    String name = "$lazy" + getters.size();
    ParameterExpression field = Expressions.parameter(constant.type, name + "$value");
    ParameterExpression known = Expressions.parameter(boolean.class, name + "$known");
    // The tree has no call of a method that does not exist yet; a name is written as it is given.
    getters.put(constant, Expressions.parameter(constant.type, name + "()"));
    BlockStatement body =
        Expressions.block(
            Expressions.ifThen(
                Expressions.not(known),
                Expressions.block(
                    Expressions.statement(Expressions.assign(field, value)),
                    Expressions.statement(Expressions.assign(known, Expressions.constant(true))))),
            Expressions.return_(null, field));
    return List.of(
        Expressions.fieldDecl(0, field),
        Expressions.fieldDecl(0, known),
        Expressions.methodDecl(0, constant.type, name, List.of(), body));
  }

  @Override
  public Expression visit(ParameterExpression variable) {
    return getters.getOrDefault(variable, variable);
  }
}
