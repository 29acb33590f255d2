package dev.aragonite.engine.assembly;

import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.engine.formula.Formula;
import dev.aragonite.engine.formula.FormulaMaker;
import dev.aragonite.engine.formula.Frame;
import dev.aragonite.engine.formula.Generated.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Pair;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Holds an accumulator for each call and each group, of each grouping set. */
final class HashAggregate implements RowSource {
  private final Aggregate aggregate;
  private final RowSource input;
  private final FormulaMaker formulas;
  private final List<Formula[]> keys = new ArrayList<>();

  /** Null for GROUPING, which the set alone decides. */
  private final @Nullable Accumulator[] calls;

  private final @Nullable Formula[] filters;

  HashAggregate(Aggregate aggregate, RowSource input, FormulaMaker formulas) {
    this.aggregate = aggregate;
    this.input = input;
    this.formulas = formulas;
    RelDataType row = aggregate.getInput().getRowType();
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      keys.add(
          set.asList().stream()
              .map(key -> formulas.key(RexInputRef.of(key, row)))
              .toArray(Formula[]::new));
    }
    List<AggregateCall> written = aggregate.getAggCallList();
    this.calls = new Accumulator[written.size()];
    this.filters = new Formula[written.size()];
    for (int i = 0; i < calls.length; i++) {
      AggregateCall call = written.get(i);
      calls[i] =
          call.getAggregation() instanceof SqlAbstractGroupFunction
              ? null
              : formulas.aggregate(call);
      filters[i] =
          call.hasFilter() ? formulas.condition(RexInputRef.of(call.filterArg, row)) : null;
    }
  }

  /** Calcite's own operator sorts the rows of each group for the calls that ask for an order. */
  static boolean runs(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .allMatch(call -> call.getCollation().getFieldCollations().isEmpty());
  }

  @Override
  public Enumerable<?> rows(DataContext context) {
    return RowSource.lazily(() -> Linq4j.asEnumerable(run(context)));
  }

  private List<@Nullable Object> run(DataContext context) {
    Frame frame = formulas.newFrame(context);
    List<Map<@Nullable Object, @Nullable Accumulator[]>> groups = new ArrayList<>();
    for (Formula[] key : keys) {
      groups.add(new HashMap<>());
      if (key.length == 0) {
        Util.last(groups).put(Key.of(key, frame), start(frame));
      }
    }
    Function<@Nullable Object, @Nullable Accumulator[]> newGroup = key -> start(frame);
    try (Enumerator<?> rows = input.rows(context).enumerator()) {
      while (rows.moveNext()) {
        frame.at(rows.current());
        for (int set = 0; set < groups.size(); set++) {
          add(groups.get(set).computeIfAbsent(Key.of(keys.get(set), frame), newGroup), frame);
        }
      }
    }
    List<@Nullable Object> results = new ArrayList<>();
    Pair.forEach(
        aggregate.getGroupSets(),
        groups,
        (set, found) -> found.forEach((key, group) -> results.add(result(set, key, group, frame))));
    return results;
  }

  private @Nullable Accumulator[] start(Frame frame) {
    @Nullable Accumulator[] group = new Accumulator[calls.length];
    for (int i = 0; i < group.length; i++) {
      Accumulator call = calls[i];
      group[i] = call == null ? null : call.start(frame);
    }
    return group;
  }

  private void add(@Nullable Accumulator[] group, Frame row) {
    for (int i = 0; i < group.length; i++) {
      Accumulator call = group[i];
      Formula filter = filters[i];
      if (call != null && (filter == null || filter.holds(row))) {
        call.add(row);
      }
    }
  }

  private @Nullable Object result(
      ImmutableBitSet set, @Nullable Object key, @Nullable Accumulator[] group, Frame frame) {
    List<RelDataTypeField> fields = aggregate.getRowType().getFieldList();
    @Nullable Object[] columns = new Object[fields.size()];
    int position = 0;
    int part = 0;
    for (int column : aggregate.getGroupSet()) {
      columns[position++] = set.get(column) ? Key.part(key, part++) : null;
    }
    for (int i = 0; i < group.length; i++) {
      Accumulator call = group[i];
      columns[position++] =
          call == null ? grouping(aggregate.getAggCallList().get(i), set) : call.result(frame);
    }
    Arrays.setAll(columns, i -> formulas.fromKey(columns[i], fields.get(i).getType()));
    return Cursor.row(columns);
  }

  private static long grouping(AggregateCall call, ImmutableBitSet set) {
    long bits = 0;
    for (int column : call.getArgList()) {
      bits = bits << 1 | (set.get(column) ? 0 : 1);
    }
    return bits;
  }
}
