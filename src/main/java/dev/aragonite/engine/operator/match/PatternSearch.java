package dev.aragonite.engine.operator.match;

import static java.util.Objects.requireNonNull;

import dev.aragonite.engine.codegen.Cancellation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import org.apache.calcite.linq4j.function.Function1;
import org.jspecify.annotations.Nullable;

/** Finds the preferred match that starts at one row. */
record PatternSearch(
    List<PatternProgram.Step> steps,
    Map<String, Term> definitions,
    boolean anchoredAtEnd,
    BiPredicate<Object[], Object[]> withinTime) {
  /** The rows at which the current rounds of the open loops started, innermost first. */
  private record Round(int start, @Nullable Round outer) {}

  /** Where the search stands, or may go back to. */
  private record State(int step, int size, @Nullable Round round) {}

  /** Extends an empty match, and tells whether it became a whole one. */
  boolean find(
      MatchedRows match,
      List<Function1<Object[], Object>> functions,
      @Nullable AtomicBoolean cancelled) {
    Deque<State> choices = new ArrayDeque<>();
    choices.push(new State(0, 0, null));
    while (!choices.isEmpty() && Cancellation.proceed(cancelled)) {
      State state = choices.pop();
      match.backUpTo(state.size());
      if (follow(state, match, choices, functions)
          && !(anchoredAtEnd && match.row(match.size()) != null)) {
        return true;
      }
    }
    return false;
  }

  private boolean follow(
      State state,
      MatchedRows match,
      Deque<State> choices,
      List<Function1<Object[], Object>> functions) {
    Round round = state.round();
    int next = state.step();
    while (next < steps.size()) {
      PatternProgram.Step step = steps.get(next++);
      switch (step.action()) {
        case TAKE -> {
          if (!take(step, match, functions)) {
            return false;
          }
        }
        case TRY_NEXT -> choices.push(new State(step.target(), match.size(), round));
        case TRY_TARGET -> {
          choices.push(new State(next, match.size(), round));
          next = step.target();
        }
        case JUMP -> next = step.target();
        case ENTER -> round = new Round(match.size(), round);
        case REPEAT -> {
          next = requireNonNull(round).start() < match.size() ? step.target() : next;
          round = round.outer();
        }
      }
    }
    return true;
  }

  /** A condition sees its row as matched already. A variable that is not defined takes any row. */
  private boolean take(
      PatternProgram.Step step, MatchedRows match, List<Function1<Object[], Object>> functions) {
    Object[] row = match.row(match.size());
    if (row == null || !withinTime.test(requireNonNull(match.row(0)), row)) {
      return false;
    }
    match.take(step);
    Term condition = definitions.get(step.variable());
    return condition == null || Boolean.TRUE.equals(condition.of(match, match.size(), functions));
  }
}
