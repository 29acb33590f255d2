package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.tree.Caches;
import java.util.Map;
import java.util.Objects;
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

  private static final Map<Object, String> TEXTS = Caches.bounded(1024);

  /** A time unit or a built-in type, with the numbers and names that may go with one. */
  private record Measured(Object name, int precision, int scale, @Nullable Object qualifier) {
    // The generated methods go through method handles, which are slow until they are compiled.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Measured that
          && name.equals(that.name)
          && precision == that.precision
          && scale == that.scale
          && Objects.equals(qualifier, that.qualifier);
    }

    @Override
    public int hashCode() {
      return (name.hashCode() * 31 + precision) * 31 + scale;
    }
  }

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
      return new Measured(
          unit.timeUnitRange,
          unit.getStartPrecisionPreservingDefault(),
          unit.getFractionalSecondPrecisionPreservingDefault(),
          unit.timeFrameName);
    } else if (node instanceof SqlDataTypeSpec spec
        && spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec name
        && name.getClass() == SqlBasicTypeNameSpec.class
        && name.getCharSetName() == null) {
      return new Measured(
          name.getTypeName().getSimple(), name.getPrecision(), name.getScale(), spec.getNullable());
    }
    return node.toString();
  }

  /** The node behind an operand. */
  static @Nullable SqlNode nodeOf(SyntaxOperand operand) {
    return ((ParsedWords) operand.words()).node;
  }

  @Override
  public boolean meansTheSameEverywhere() {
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
    if (node == null || identity instanceof String) {
      return (String) identity;
    }
    String text = TEXTS.get(identity);
    if (text == null) {
      text = node.toString();
      TEXTS.put(identity, text);
    }
    return text;
  }
}
