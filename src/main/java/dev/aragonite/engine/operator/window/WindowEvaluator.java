package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.aragonite.engine.codegen.Cancellation;
import dev.aragonite.engine.codegen.RowOrder;
import dev.aragonite.engine.codegen.RowSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** Runs one group of an {@link EnumerableFramedWindow}: sorts the rows, and fills in its calls. */
final class WindowEvaluator {
  private final Window.Group group;
  private final RelDataType inputType;
  private final int firstColumn;

  /** For each call, what makes its function for a partition. */
  private final List<BiFunction<Partition, DataContext, FrameFunction>> calls = new ArrayList<>();

  WindowEvaluator(
      Window.Group group,
      RelDataType inputType,
      int firstColumn,
      RelDataTypeFactory types,
      Map<Integer, RowSource> aggregates) {
    this.group = group;
    this.inputType = inputType;
    this.firstColumn = firstColumn;
    for (Window.RexWinAggCall call : group.aggCalls) {
      Function<Partition, FrameFunction> own = FrameFunction.factory(call, group, types);
      calls.add(
          (partition, context) ->
              own != null
                  ? own.apply(partition)
                  : new Afresh(
                      requireNonNull(aggregates.get(firstColumn + call.ordinal)),
                      partition,
                      context));
    }
  }

  /** Takes rows that have room for the results, and leaves them in the group's order. */
  void apply(List<@Nullable Object[]> rows, DataContext context) {
    Comparator<@Nullable Object[]> partitioning =
        RowOrder.ofArrays(inputType, RelCollations.of(ImmutableIntList.copyOf(group.keys)));
    Comparator<@Nullable Object[]> order = RowOrder.ofArrays(inputType, group.orderKeys);
    rows.sort(partitioning.thenComparing(order));
    for (int start = 0, end; start < rows.size(); start = end) {
      end = Partition.endOfRun(rows, start, partitioning);
      evaluate(new Partition(rows.subList(start, end), order), context);
    }
  }

  private void evaluate(Partition partition, DataContext context) {
    AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
    Frames frames = new Frames(group, inputType, partition);
    List<FrameFunction> functions =
        calls.stream().map(call -> call.apply(partition, context)).toList();
    for (int row = 0; row < partition.size() && Cancellation.proceed(cancelled); row++) {
      Frame frame = frames.of(row);
      for (int i = 0; i < functions.size(); i++) {
        partition.row(row)[firstColumn + i] = functions.get(i).of(row, frame);
      }
    }
  }

  /** Runs Calcite's aggregate over each frame that differs from the one before. */
  private static final class Afresh implements FrameFunction {
    private final RowSource aggregate;
    private final Partition partition;
    private final DataContext context;
    private @Nullable Frame previous;
    private @Nullable Object value;

    Afresh(RowSource aggregate, Partition partition, DataContext context) {
      this.aggregate = aggregate;
      this.partition = partition;
      this.context = context;
    }

    @Override
    public @Nullable Object of(int row, Frame frame) {
      if (!frame.equals(previous)) {
        value =
            FrameRows.evaluate(aggregate, Linq4j.asEnumerable(frame.rowsOf(partition)), context);
        previous = frame;
      }
      return value;
    }
  }
}
