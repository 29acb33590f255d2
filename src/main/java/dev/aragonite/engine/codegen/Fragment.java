package dev.aragonite.engine.codegen;

import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.linq4j.tree.BinaryExpression;
import org.apache.calcite.linq4j.tree.ConstantExpression;
import org.apache.calcite.linq4j.tree.DeclarationStatement;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.ExpressionType;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.FieldDeclaration;
import org.apache.calcite.linq4j.tree.ForEachStatement;
import org.apache.calcite.linq4j.tree.FunctionExpression;
import org.apache.calcite.linq4j.tree.IndexExpression;
import org.apache.calcite.linq4j.tree.MethodDeclaration;
import org.apache.calcite.linq4j.tree.NewExpression;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.linq4j.tree.Shuttle;
import org.apache.calcite.linq4j.tree.Statement;
import org.apache.calcite.linq4j.tree.TryStatement;
import org.apache.calcite.linq4j.tree.VisitorImpl;
import org.jspecify.annotations.Nullable;

/**
 * An anonymous class as a {@link Part} that makes it from its column numbers, the whole numbers
 * that it compares with, and the variables that it reads.
 */
record Fragment(String source, List<Integer> numbers, List<Expression> variables) {
  private static final int MAX_LENGTH = 6_000;

  /** Such a class is declared by the plan's own unit. */
  private static final Pattern RECORD_CLASS = Pattern.compile("\\bRecord\\d+_\\d+");

  /** The fragment, or null if the class cannot stand alone or is unlikely to come again. */
  static @Nullable Fragment of(Expression creation) {
    Uses uses = new Uses();
    creation.accept(uses);
    uses.read.removeIf(v -> uses.declared.contains(v) || v.name.equals("this"));
    Set<String> names = uses.declared.stream().map(v -> v.name).collect(Collectors.toSet());
    if (!uses.shareable
        || uses.read.stream().anyMatch(v -> names.contains(v.name) || Primitive.is(v.type))) {
      return null;
    }
    ParameterExpression values = Expressions.parameter(Object[].class, "$values");
    Generalizer general = new Generalizer();
    List<Statement> body = new ArrayList<>();
    body.add(unpack(general.at, values, 0));
    for (ParameterExpression variable : uses.read) {
      ParameterExpression local = Expressions.parameter(variable.type, "$" + body.size());
      general.locals.put(variable, local);
      body.add(unpack(local, values, body.size()));
    }
    body.add(Expressions.return_(null, LeanCode.of(creation.accept(general))));
    MethodDeclaration apply =
        Expressions.methodDecl(
            Modifier.PUBLIC, Object.class, "apply", List.of(values), Expressions.block(body));
    String source = Expressions.toString(List.of(apply), "", false);
    return source.length() > MAX_LENGTH || RECORD_CLASS.matcher(source).find()
        ? null
        : new Fragment(source, general.numbers, List.copyOf(uses.read));
  }

  private static DeclarationStatement unpack(
      ParameterExpression local, Expression values, int position) {
    Expression value = Expressions.arrayIndex(values, Expressions.constant(position));
    return Expressions.declare(Modifier.FINAL, local, Expressions.convert_(value, local.type));
  }

  /** The compiled shape with this fragment's numbers filled in; it still takes the variables. */
  Part withNumbers(Part shape) {
    int[] at = numbers.stream().mapToInt(Integer::intValue).toArray();
    return values -> {
      @Nullable Object[] all = new Object[values.length + 1];
      all[0] = at;
      System.arraycopy(values, 0, all, 1, values.length);
      return shape.apply(all);
    };
  }

  /** Finds the variables that some code declares and reads. */
  private static final class Uses extends VisitorImpl<@Nullable Void> {
    final Set<ParameterExpression> declared = new HashSet<>();
    final Set<ParameterExpression> read = new LinkedHashSet<>();
    boolean shareable = true;

    @Override
    public @Nullable Void visit(ParameterExpression variable) {
      read.add(variable);
      return null;
    }

    @Override
    public @Nullable Void visit(DeclarationStatement declaration) {
      declared.add(declaration.parameter);
      return super.visit(declaration);
    }

    @Override
    public @Nullable Void visit(FieldDeclaration field) {
      declared.add(field.parameter);
      // A static object may have state, as RAND's and a user's function may.
      shareable &=
          !Modifier.isStatic(field.modifier)
              || !(field.initializer instanceof NewExpression object)
              || object.type == BigDecimal.class;
      return super.visit(field);
    }

    @Override
    public @Nullable Void visit(MethodDeclaration method) {
      declared.addAll(method.parameters);
      return super.visit(method);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public @Nullable Void visit(FunctionExpression function) {
      declared.addAll(((FunctionExpression<?>) function).parameterList);
      return super.visit(function);
    }

    @Override
    public @Nullable Void visit(ForEachStatement loop) {
      shareable = false;
      return null;
    }

    @Override
    public @Nullable Void visit(TryStatement attempt) {
      shareable = false;
      return null;
    }
  }

  /** Puts the maker's variables and numbers in place of the class's own. */
  private static final class Generalizer extends TypedShuttle {
    private static final Set<ExpressionType> COMPARISONS =
        EnumSet.of(
            ExpressionType.Equal,
            ExpressionType.NotEqual,
            ExpressionType.LessThan,
            ExpressionType.LessThanOrEqual,
            ExpressionType.GreaterThan,
            ExpressionType.GreaterThanOrEqual);

    final ParameterExpression at = Expressions.parameter(int[].class, "$at");
    final Map<ParameterExpression, Expression> locals = new HashMap<>();
    final List<Integer> numbers = new ArrayList<>();

    @Override
    public Shuttle preVisit(FieldDeclaration field) {
      return Modifier.isStatic(field.modifier) ? new TypedShuttle() : this;
    }

    @Override
    public Expression visit(ParameterExpression variable) {
      return locals.getOrDefault(variable, variable);
    }

    @Override
    public Expression visit(IndexExpression element, Expression array, List<Expression> indexes) {
      return super.visit(element, array, indexes.stream().map(this::number).toList());
    }

    @Override
    public Expression visit(BinaryExpression call, Expression left, Expression right) {
      return super.visit(call, left, COMPARISONS.contains(call.nodeType) ? number(right) : right);
    }

    private Expression number(Expression expression) {
      if (!(expression instanceof ConstantExpression constant
          && constant.type == int.class
          && constant.value instanceof Integer number)) {
        return expression;
      }
      numbers.add(number);
      return Expressions.arrayIndex(at, Expressions.constant(numbers.size() - 1));
    }
  }
}
