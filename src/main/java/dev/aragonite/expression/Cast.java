package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A typed conversion, which the user wrote or the analyzer added. */
@API(status = API.Status.STABLE)
public final class Cast extends UnaryExpression {
  /** Where the cast came from, and what it does with a value that does not convert. */
  public enum Mode {
    IMPLICIT,
    EXPLICIT,
    /** Gives NULL where the others fail. */
    SAFE
  }

  private final Mode mode;
  private final Implementation implementation;

  @API(status = API.Status.INTERNAL)
  public Cast(
      Origin origin, Expression child, RelDataType type, Mode mode, Implementation implementation) {
    super(origin, child, 0, type);
    this.mode = mode;
    this.implementation = implementation;
  }

  /** {@code CAST(value AS type)}, to be checked and typed by the analyzer. */
  public static UnresolvedFunction unresolved(Origin origin, Expression value, RelDataType type) {
    return UnresolvedFunction.of(
        origin, SqlStdOperatorTable.CAST, value, new TypeSpec(origin, type, Mode.EXPLICIT));
  }

  /** The expression below any casts that the analyzer added. */
  public static Expression stripImplicit(Expression expression) {
    return expression instanceof Cast cast && cast.mode == Mode.IMPLICIT
        ? stripImplicit(cast.child())
        : expression;
  }

  @API(status = API.Status.INTERNAL)
  public Implementation implementation() {
    return implementation;
  }

  public Mode mode() {
    return mode;
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return implementation.evaluate(this, row);
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return keepsChildTypes(List.of(newChild))
        ? new Cast(origin(), newChild, dataType(), mode, implementation)
        : UnresolvedFunction.of(
            origin(), SqlStdOperatorTable.CAST, newChild, new TypeSpec(origin(), dataType(), mode));
  }

  @Override
  protected int ownHash() {
    return dataType().getPrecision();
  }

  @Override
  protected List<?> arguments() {
    return List.of(dataType(), mode);
  }

  @Override
  protected Object semanticArguments() {
    // Not nullability: a grouping key is the same key where grouping sets have made it nullable.
    return List.of(dataType().toString(), mode == Mode.SAFE);
  }

  @Override
  public void print(TreePrinter out) {
    if (mode == Mode.IMPLICIT && out.style() == TreePrinter.Style.PRETTY) {
      out.add(child());
    } else {
      out.add(mode == Mode.SAFE ? "SAFE_CAST(" : "CAST(")
          .add(child())
          .add(" AS " + dataType() + ")");
    }
  }
}
