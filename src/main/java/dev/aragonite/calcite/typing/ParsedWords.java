package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.SyntaxOperand;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The parser's node for an operand that is only syntax. The node is never changed. */
public final class ParsedWords implements SyntaxOperand.Words {
  /** An optional operand that the parser left null. */
  public static final ParsedWords ABSENT = new ParsedWords(null, "");

  private record Unit(
      TimeUnitRange range, @Nullable String frame, int precision, int fractionalPrecision) {}

  private record SimpleType(
      String name,
      int precision,
      int scale,
      @Nullable String charset,
      @Nullable Boolean nullable) {}

  private final @Nullable SqlNode node;
  private final Object identity;

  private ParsedWords(@Nullable SqlNode node, Object identity) {
    this.node = node;
    this.identity = identity;
  }

  public static ParsedWords of(SqlNode node) {
    return new ParsedWords(node, identityOf(node));
  }

  /** Unparsing would do for every node, but costs more than typing a call. */
  private static Object identityOf(SqlNode node) {
    if (node instanceof SqlLiteral symbol) {
      return requireNonNull(symbol.getValue());
    } else if (node instanceof SqlIntervalQualifier unit) {
      return new Unit(
          unit.timeUnitRange,
          unit.timeFrameName,
          unit.getStartPrecisionPreservingDefault(),
          unit.getFractionalSecondPrecisionPreservingDefault());
    } else if (node instanceof SqlDataTypeSpec spec
        && spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec name
        && name.getClass() == SqlBasicTypeNameSpec.class) {
      return new SimpleType(
          name.getTypeName().getSimple(),
          name.getPrecision(),
          name.getScale(),
          name.getCharSetName(),
          spec.getNullable());
    }
    return node.toString();
  }

  /** The node behind an operand. */
  static @Nullable SqlNode nodeOf(SyntaxOperand operand) {
    return ((ParsedWords) operand.words()).node;
  }

  /** Whether the words name nothing that a catalog could define. */
  boolean meansTheSameEverywhere() {
    return node == null || !(identity instanceof String);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ParsedWords words && identity.equals(words.identity);
  }

  @Override
  public int hashCode() {
    return identity.hashCode();
  }

  @Override
  public String toString() {
    return node == null ? "" : node.toString();
  }
}
