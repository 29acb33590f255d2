package dev.aragonite.engine.operator.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import dev.aragonite.engine.codegen.Refusals;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/** A row pattern as steps for a backtracking search, which tries the preferred match first. */
final class PatternProgram {
  private static final int MAX_STEPS = 100_000;

  /** What a step does. */
  enum Action {
    /** Takes a row that meets the variable's definition. */
    TAKE,
    /** Goes on with the next step, and failing that with the target. */
    TRY_NEXT,
    /** Goes on with the target, and failing that with the next step. */
    TRY_TARGET,
    JUMP,
    /** Notes the row at which a round of a loop starts. */
    ENTER,
    /** Jumps back for another round, unless this one took no row. */
    REPEAT
  }

  /** One step; only {@link Action#TAKE} has a variable. */
  record Step(Action action, int target, String variable, boolean excluded) {}

  private final List<Step> steps = new ArrayList<>();

  private PatternProgram() {}

  /** The steps; a search that gets past the last one has a match. */
  static List<Step> of(RexNode pattern) {
    PatternProgram program = new PatternProgram();
    program.write(pattern, false);
    return List.copyOf(program.steps);
  }

  private void write(RexNode pattern, boolean excluded) {
    if (!(pattern instanceof RexCall call)) {
      add(new Step(Action.TAKE, 0, requireNonNull(RexLiteral.stringValue(pattern)), excluded));
      return;
    }
    List<RexNode> parts = call.getOperands();
    switch (call.getKind()) {
      case PATTERN_QUANTIFIER ->
          repeat(
              parts.get(0),
              RexLiteral.intValue(parts.get(1)),
              RexLiteral.intValue(parts.get(2)),
              parts.get(3).isAlwaysTrue(),
              excluded);
      case PATTERN_ALTER -> alternatives(Lists.transform(parts, List::of).iterator(), excluded);
      case PATTERN_PERMUTE ->
          alternatives(
              Collections2.orderedPermutations(Util.range(parts.size())).stream()
                  .map(order -> Lists.transform(order, parts::get))
                  .iterator(),
              excluded);
      default ->
          parts.forEach(
              part -> write(part, excluded || call.getKind() == SqlKind.PATTERN_EXCLUDED));
    }
  }

  private void alternatives(Iterator<List<RexNode>> sequences, boolean excluded) {
    List<Integer> exits = new ArrayList<>();
    while (sequences.hasNext()) {
      List<RexNode> sequence = sequences.next();
      int choice = sequences.hasNext() ? add(Action.TRY_NEXT, 0) : -1;
      sequence.forEach(part -> write(part, excluded));
      if (choice >= 0) {
        exits.add(add(Action.JUMP, 0));
        pointHere(choice);
      }
    }
    exits.forEach(this::pointHere);
  }

  private void repeat(RexNode part, int least, int most, boolean reluctant, boolean excluded) {
    for (int round = 0; round < least; round++) {
      // A part may have no steps, and the limit must stop the loop all the same.
      pointHere(add(Action.JUMP, 0));
      write(part, excluded);
    }
    Action choose = reluctant ? Action.TRY_TARGET : Action.TRY_NEXT;
    List<Integer> exits = new ArrayList<>();
    if (most < 0) {
      exits.add(add(choose, 0));
      add(Action.ENTER, 0);
      write(part, excluded);
      add(Action.REPEAT, exits.get(0));
    }
    for (int round = Math.max(least, 0); round < most; round++) {
      exits.add(add(choose, 0));
      write(part, excluded);
    }
    exits.forEach(this::pointHere);
  }

  private int add(Action action, int target) {
    return add(new Step(action, target, "", false));
  }

  private int add(Step step) {
    steps.add(step);
    Refusals.check(
        "The size of a row pattern, with its repeats and permutations written out,",
        steps.size(),
        MAX_STEPS);
    return steps.size() - 1;
  }

  private void pointHere(int step) {
    steps.set(step, new Step(steps.get(step).action(), steps.size(), "", false));
  }
}
