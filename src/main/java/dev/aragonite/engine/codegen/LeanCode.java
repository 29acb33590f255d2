package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.values.Comparisons;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.RawEnumerable;
import org.apache.calcite.linq4j.tree.ClassDeclaration;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.MemberDeclaration;
import org.apache.calcite.linq4j.tree.MethodCallExpression;
import org.apache.calcite.linq4j.tree.MethodDeclaration;
import org.apache.calcite.linq4j.tree.NewExpression;
import org.jspecify.annotations.Nullable;

/** Takes out of generated code what costs time and adds nothing to the result. */
public final class LeanCode extends TypedShuttle {
  /** Written for each accumulator class, and never called. */
  private static final Set<String> UNUSED_METHODS = Set.of("toString", "compareTo");

  private LeanCode() {}

  public static MemberDeclaration of(MemberDeclaration member) {
    return member instanceof ClassDeclaration type
        ? withoutUnused(type)
        : member.accept(new LeanCode());
  }

  static List<MemberDeclaration> of(ClassDeclaration unit) {
    return Lists.transform(requireNonNull(unit.memberDeclarations), LeanCode::of);
  }

  private static ClassDeclaration withoutUnused(ClassDeclaration type) {
    List<MemberDeclaration> members = new ArrayList<>(requireNonNull(type.memberDeclarations));
    members.removeIf(m -> m instanceof MethodDeclaration d && UNUSED_METHODS.contains(d.name));
    return Expressions.classDecl(
        type.modifier, type.name, type.extended, type.implemented, members);
  }

  /** Janino compares each pair of methods that a class inherits, and an Enumerable has hundreds. */
  @Override
  public Expression visit(
      NewExpression creation,
      List<Expression> arguments,
      @Nullable List<MemberDeclaration> members) {
    if (members == null) {
      return super.visit(creation, arguments, null);
    } else if (creation.type != AbstractEnumerable.class || members.size() != 1) {
      return super.visit(creation, arguments, LazyConstants.of(members));
    }
    return Expressions.new_(Rows.class, Expressions.new_(RawEnumerable.class, arguments, members));
  }

  @Override
  public Expression visit(
      MethodCallExpression call, @Nullable Expression target, List<Expression> arguments) {
    Expression ours =
        target == null
            ? Comparisons.inPlaceOf(call.method, arguments)
            : NearestRows.inPlaceOf(call.method, target, arguments);
    return ours != null ? ours : super.visit(call, target, arguments);
  }

  /** Made by generated code, in place of a subclass of its own. */
  public static final class Rows<T> extends AbstractEnumerable<T> {
    private final RawEnumerable<T> source;

    public Rows(RawEnumerable<T> source) {
      this.source = source;
    }

    @Override
    public Enumerator<T> enumerator() {
      return source.enumerator();
    }
  }
}
