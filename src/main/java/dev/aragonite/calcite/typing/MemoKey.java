package dev.aragonite.calcite.typing;

import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.builtin.Lambda;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.BasicSqlType;
import org.jspecify.annotations.Nullable;

/** A question about types. */
final class MemoKey {
  private static final int SHAPE_BITS = 3;
  private static final int MOST_OPERANDS = 20;

  /** What an operator can tell about an operand without reading its value. */
  private enum Shape {
    OPAQUE,
    LITERAL,
    NULL,
    CAST_LITERAL,
    UNTYPED_PARAMETER,
    SYNTAX
  }

  private final @Nullable Object subject;
  private final Overloads overloads;
  private final long shapes;
  private final Object[] parts;
  private final int hash;

  /** The subject is compared by identity, because operators that differ may be equal. */
  private MemoKey(@Nullable Object subject, Overloads overloads, long shapes, Object[] parts) {
    this.subject = subject;
    this.overloads = overloads;
    this.shapes = shapes;
    this.parts = parts;
    int sum = System.identityHashCode(subject) + overloads.hashCode() + Long.hashCode(shapes);
    for (Object part : parts) {
      sum = sum * 31 + (isInterned(part) ? System.identityHashCode(part) : part.hashCode());
    }
    this.hash = sum;
  }

  /** Type factories intern the simple types, whose own hash is three objects away. */
  private static boolean isInterned(Object part) {
    return part instanceof BasicSqlType;
  }

  static MemoKey ofTypes(Object question, RelDataType first, RelDataType second) {
    return new MemoKey(question, Overloads.NONE, 0, new Object[] {first, second});
  }

  /** The key for a call, or null if more than types and keywords may bear on it. */
  static @Nullable MemoKey ofCall(
      @Nullable Object subject, Overloads overloads, List<Expression> operands, boolean flag) {
    if (operands.size() > MOST_OPERANDS) {
      return null;
    }
    Object[] parts = new Object[operands.size()];
    long shapes = flag ? 1 : 0;
    for (int i = 0; i < parts.length; i++) {
      Expression operand = operands.get(i);
      Shape shape = shapeOf(operand);
      if (shape == null) {
        return null;
      }
      shapes = shapes << SHAPE_BITS | shape.ordinal();
      parts[i] = shape == Shape.SYNTAX ? ((SyntaxOperand) operand).words() : operand.dataType();
    }
    return new MemoKey(subject, overloads, shapes, parts);
  }

  private static @Nullable Shape shapeOf(Expression operand) {
    if (operand instanceof AttributeReference) {
      return Shape.OPAQUE;
    } else if (operand instanceof Literal literal) {
      return literal.value() == null ? Shape.NULL : Shape.LITERAL;
    } else if (operand instanceof SyntaxOperand syntax) {
      return syntax.words().meansTheSameEverywhere() ? Shape.SYNTAX : null;
    } else if (ShimOperands.isUntypedParameter(operand)) {
      return Shape.UNTYPED_PARAMETER;
    } else if (operand instanceof NamedArgument
        || operand instanceof Lambda
        || ShimOperands.isSpelledOut(operand)) {
      return null;
    }
    return ShimOperands.isCastLiteral(operand) ? Shape.CAST_LITERAL : Shape.OPAQUE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MemoKey key
        && subject == key.subject
        && shapes == key.shapes
        && overloads.equals(key.overloads)
        && hasParts(key.parts);
  }

  private boolean hasParts(Object[] others) {
    if (others.length != parts.length) {
      return false;
    }
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] != others[i] && (isInterned(parts[i]) || !parts[i].equals(others[i]))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
