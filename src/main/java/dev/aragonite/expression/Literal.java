package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** A constant. Its value has the class that a {@code RexLiteral} of its type would hold. */
public final class Literal extends LeafExpression {
  private final @Nullable Object value;
  private final RelDataType type;

  public Literal(Origin origin, @Nullable Object value, RelDataType type) {
    super(origin, 0);
    this.value = value;
    this.type = type;
  }

  public static Literal of(boolean value, Types types) {
    return new Literal(Origin.NONE, value, types.bool(false));
  }

  public static Literal of(String value, Types types) {
    RelDataType type = types.factory().createSqlType(SqlTypeName.CHAR, value.length());
    return new Literal(Origin.NONE, new NlsString(value, null, null), type);
  }

  public static Literal of(int value, Types types) {
    RelDataType type = types.factory().createSqlType(SqlTypeName.INTEGER);
    return new Literal(Origin.NONE, BigDecimal.valueOf(value), type);
  }

  public static Literal nullOf(RelDataType type, Types types) {
    return new Literal(Origin.NONE, null, types.withNullability(type, true));
  }

  public @Nullable Object value() {
    return value;
  }

  @Override
  public RelDataType dataType() {
    return type;
  }

  @Override
  protected List<?> arguments() {
    return Arrays.asList(value, type);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(
        value instanceof NlsString text ? "'" + text.getValue().replace("'", "''") + "'" : value);
    if (out.style() == TreePrinter.Style.CANONICAL) {
      out.add(":" + type.getFullTypeString());
    }
  }
}
