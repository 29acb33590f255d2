package dev.aragonite.crosscheck;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.aragonite.diagnostic.Passwords;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What one side made of a statement. */
sealed interface Outcome<T> {
  /** The side answered. */
  record Accepted<T>(T value) implements Outcome<T> {}

  /** The side gave an error, orderly or not. */
  record Refused<T>(String reason) implements Outcome<T> {}

  /** Nothing is known. */
  record Unfinished<T>(String reason) implements Outcome<T> {}

  static <T> Outcome<T> refused(Throwable failure) {
    int longestReason = 300;
    Throwable root = Throwables.getRootCause(failure);
    boolean crash =
        root instanceof Error
            || root instanceof NullPointerException
            || root instanceof ClassCastException
            || root instanceof IndexOutOfBoundsException
            || root.getMessage() == null;
    String reason =
        crash ? "crashed with " + root : Passwords.hide(String.valueOf(root.getMessage()));
    return new Refused<>(
        Ascii.truncate(reason.lines().findFirst().orElse(""), longestReason, "..."));
  }

  /** Compares the two sides; {@code values} is asked only if both answered. */
  static <T> Comparison compare(
      Outcome<T> aragonite, Outcome<T> calcite, BiFunction<T, T, Comparison> values) {
    if (aragonite instanceof Accepted<T> ours && calcite instanceof Accepted<T> theirs) {
      return values.apply(ours.value(), theirs.value());
    }
    Verdict verdict;
    if (aragonite instanceof Unfinished || calcite instanceof Unfinished) {
      verdict = Verdict.UNDECIDED;
    } else if (aragonite instanceof Accepted) {
      verdict = Verdict.ONLY_ARAGONITE_ACCEPTS;
    } else {
      verdict = calcite instanceof Accepted ? Verdict.ONLY_CALCITE_ACCEPTS : Verdict.BOTH_REFUSE;
    }
    return new Comparison(
        verdict,
        Stream.concat(aragonite.reasons("Aragonite"), calcite.reasons("Calcite")).toList());
  }

  private Stream<String> reasons(String side) {
    if (this instanceof Refused<T> refused) {
      return Stream.of(side + ": " + refused.reason());
    }
    return this instanceof Unfinished<T> unfinished
        ? Stream.of(side + ": " + unfinished.reason())
        : Stream.empty();
  }
}
