package dev.aragonite.engine.assembly;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Cancellation;
import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.engine.formula.Formula;
import dev.aragonite.engine.formula.FormulaMaker;
import dev.aragonite.engine.formula.Frame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Holds the right rows by their keys, and passes the left ones by them in order. */
final class HashJoin implements RowSource {
  private final RowSource left;
  private final RowSource right;
  private final JoinRelType type;
  private final int leftWidth;
  private final int rightWidth;
  private final FormulaMaker formulas;
  private final Formula[] leftKey;
  private final Formula[] rightKey;

  /** The parts of the key in which a NULL matches nothing. */
  private final int[] strict;

  private final @Nullable Formula rest;

  /** A right row, and the next that has its key. */
  private static final class Held {
    final @Nullable Object row;
    @Nullable Held next;
    Held last = this;
    boolean matched;

    Held(@Nullable Object row) {
      this.row = row;
    }
  }

  HashJoin(Join join, RowSource left, RowSource right, FormulaMaker formulas) {
    this.left = left;
    this.right = right;
    this.type = join.getJoinType();
    this.leftWidth = Plans.width(join.getLeft());
    this.rightWidth = Plans.width(join.getRight());
    this.formulas = formulas;
    List<Formula> leftColumns = new ArrayList<>();
    List<Formula> rightColumns = new ArrayList<>();
    IntStream.Builder strictParts = IntStream.builder();
    List<RexNode> others = new ArrayList<>();
    for (RexNode test : RelOptUtil.conjunctions(join.getCondition())) {
      if ((test.isA(SqlKind.EQUALS) || test.isA(SqlKind.IS_NOT_DISTINCT_FROM))
          && ((RexCall) test).getOperands().get(0) instanceof RexInputRef one
          && ((RexCall) test).getOperands().get(1) instanceof RexInputRef other
          && (one.getIndex() < leftWidth) != (other.getIndex() < leftWidth)) {
        if (test.isA(SqlKind.EQUALS)) {
          strictParts.add(leftColumns.size());
        }
        leftColumns.add(formulas.key(one.getIndex() < leftWidth ? one : other));
        rightColumns.add(formulas.key(one.getIndex() < leftWidth ? other : one));
      } else {
        others.add(test);
      }
    }
    this.leftKey = leftColumns.toArray(Formula[]::new);
    this.rightKey = rightColumns.toArray(Formula[]::new);
    this.strict = strictParts.build().toArray();
    this.rest =
        others.isEmpty()
            ? null
            : formulas.condition(
                RexUtil.composeConjunction(join.getCluster().getRexBuilder(), others));
  }

  @Override
  public Enumerable<?> rows(DataContext context) {
    return Cursor.rows(() -> new Run(context));
  }

  private boolean canMatch(@Nullable Object key) {
    for (int part : strict) {
      if (Key.part(key, part) == null) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object joined(@Nullable Object leftRow, @Nullable Object rightRow) {
    return Cursor.pair(leftRow, leftWidth, rightRow, rightWidth);
  }

  private final class Run extends Cursor {
    private final DataContext context;
    private final Frame frame;
    private final @Nullable AtomicBoolean cancelled;
    private final Enumerator<?> leftRows;

    /** All right rows, if the unmatched ones are wanted at the end. */
    private final Queue<Held> kept = new ArrayDeque<>();

    private @Nullable Map<@Nullable Object, Held> table;
    private @Nullable Object leftRow;
    private @Nullable Held candidate;
    private boolean wantsPartner;
    private boolean leftIsDone;

    Run(DataContext context) {
      this.context = context;
      this.frame = formulas.newFrame(context);
      this.cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
      // The right side of a semi or anti join is a subquery, which is not run for no rows.
      this.table = type.projectsRight() ? readRight() : null;
      this.leftRows = open(left.rows(context));
    }

    private Map<@Nullable Object, Held> readRight() {
      Map<@Nullable Object, Held> rows = new HashMap<>();
      boolean oneWillDo = rest == null && !type.projectsRight();
      try (Enumerator<?> rightRows = right.rows(context).enumerator()) {
        while (rightRows.moveNext()) {
          Held held = new Held(rightRows.current());
          Object key = Key.of(rightKey, frame.at(null, held.row));
          Held first = canMatch(key) ? rows.putIfAbsent(key, held) : null;
          if (first != null && !oneWillDo) {
            first.last.next = held;
            first.last = held;
          }
          if (type.generatesNullsOnLeft()) {
            kept.add(held);
          }
        }
      }
      return rows;
    }

    @Override
    public boolean moveNext() {
      while (!leftIsDone) {
        Held partner = nextPartner();
        if (partner != null) {
          partner.matched = true;
          wantsPartner = false;
          if (type.projectsRight()) {
            current = joined(leftRow, partner.row);
            return true;
          }
          candidate = null;
          if (type == JoinRelType.SEMI) {
            current = leftRow;
            return true;
          }
        } else if (wantsPartner) {
          wantsPartner = false;
          current = type == JoinRelType.ANTI ? leftRow : joined(leftRow, null);
          return true;
        }
        nextLeftRow();
      }
      for (Held held = kept.poll(); held != null; held = kept.poll()) {
        if (!held.matched) {
          current = joined(null, held.row);
          return true;
        }
      }
      return false;
    }

    private @Nullable Held nextPartner() {
      while (candidate != null && Cancellation.proceed(cancelled)) {
        Held held = candidate;
        candidate = held.next;
        if (rest == null || rest.holds(frame.at(leftRow, held.row))) {
          return held;
        }
      }
      return null;
    }

    private void nextLeftRow() {
      leftIsDone = !leftRows.moveNext();
      if (!leftIsDone) {
        leftRow = leftRows.current();
        table = table == null ? readRight() : table;
        candidate = table.get(Key.of(leftKey, frame.at(leftRow)));
        wantsPartner = type.generatesNullsOnRight() || type == JoinRelType.ANTI;
      }
    }
  }
}
