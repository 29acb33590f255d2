package dev.aragonite.engine.formula;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The calls that compute an operand only if they need it, and the tests of NULL and truth. */
final class Branches {
  private Branches() {}

  /**
   * AND, which FALSE decides, or OR, which TRUE does.
   *
   * @param unknownDecides whether the caller takes UNKNOWN for FALSE, so that AND may stop at it
   */
  static Formula connective(List<Formula> operands, boolean decisive, boolean unknownDecides) {
    Formula[] terms = operands.toArray(Formula[]::new);
    return frame -> {
      Boolean verdict = !decisive;
      for (Formula term : terms) {
        if (term.of(frame) instanceof Boolean value) {
          if (value == decisive) {
            return decisive;
          }
        } else if (unknownDecides) {
          return null;
        } else {
          verdict = null;
        }
      }
      return verdict;
    };
  }

  static Formula caseWhen(List<Formula> operands) {
    Formula[] parts = operands.toArray(Formula[]::new);
    return frame -> {
      int when = 0;
      while (when < parts.length - 1 && !parts[when].holds(frame)) {
        when += 2;
      }
      return parts[Math.min(when + 1, parts.length - 1)].of(frame);
    };
  }

  static Formula coalesce(List<Formula> operands) {
    Formula[] values = operands.toArray(Formula[]::new);
    return frame -> {
      Object value = null;
      for (int i = 0; value == null && i < values.length; i++) {
        value = values[i].of(frame);
      }
      return value;
    };
  }

  /** The formula for a test of that kind, or null if the kind is none. */
  static @Nullable UnaryOperator<Formula> test(SqlKind kind) {
    return switch (kind) {
      case IS_NULL -> value -> frame -> value.of(frame) == null;
      case IS_NOT_NULL -> value -> frame -> value.of(frame) != null;
      case IS_TRUE -> value -> value::holds;
      case IS_NOT_TRUE -> value -> frame -> !value.holds(frame);
      case IS_FALSE -> value -> frame -> Boolean.FALSE.equals(value.of(frame));
      case IS_NOT_FALSE -> value -> frame -> !Boolean.FALSE.equals(value.of(frame));
      default -> null;
    };
  }
}
