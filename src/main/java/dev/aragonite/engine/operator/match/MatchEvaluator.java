package dev.aragonite.engine.operator.match;

import static java.util.Objects.requireNonNull;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowFormats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.jspecify.annotations.Nullable;

/** Sorts the rows, searches each partition and gives the rows of each match. */
public final class MatchEvaluator {
  private final PatternSearch search;
  private final List<Term> columns = new ArrayList<>();
  private final ToIntFunction<MatchedRows> skip;
  private final boolean anchoredAtStart;
  private final boolean allRows;

  MatchEvaluator(Match match, Formulas formulas) {
    Map<String, Term> definitions = new HashMap<>();
    match
        .getPatternDefinitions()
        .forEach((variable, condition) -> definitions.put(variable, formulas.of(condition)));
    search =
        new PatternSearch(
            PatternProgram.of(match.getPattern()),
            definitions,
            match.isStrictEnd(),
            withinTime(match));
    anchoredAtStart = match.isStrictStart();
    allRows = match.isAllRows();
    skip = skip(match.getAfter(), formulas);
    List<String> inputNames = match.getInput().getRowType().getFieldNames();
    for (RelDataTypeField field : match.getRowType().getFieldList()) {
      int position = inputNames.indexOf(field.getName());
      RexNode measure = match.getMeasures().get(field.getName());
      if (measure == null
          || (position >= 0 && (allRows || match.getPartitionKeys().get(position)))) {
        columns.add(
            (rows, seen, functions) -> requireNonNull(rows.row(Math.max(seen - 1, 0)))[position]);
      } else {
        columns.add(
            formulas.of(
                RowFormats.toJavaClassOf(
                    field.getType(), measure, match.getCluster().getRexBuilder())));
      }
    }
  }

  private static BiPredicate<Object[], Object[]> withinTime(Match match) {
    if (!(match.getInterval() instanceof RexLiteral interval)) {
      return (first, row) -> true;
    } else if (interval.getTypeName().isYearMonth()) {
      throw Refusals.unsupported("Running WITHIN with an interval of years or months");
    }
    long limit = requireNonNull(interval.getValueAs(Long.class));
    int time = match.getOrderKeys().getKeys().get(0);
    return (first, row) ->
        first[time] != null
            && row[time] != null
            && Math.abs(SqlFunctions.toLong(row[time]) - SqlFunctions.toLong(first[time])) <= limit;
  }

  /** How many rows after a match's first the next one may start. */
  private static ToIntFunction<MatchedRows> skip(RexNode after, Formulas formulas) {
    if (!(after instanceof RexCall call)) {
      return ((RexLiteral) after).getValue() == SqlMatchRecognize.AfterOption.SKIP_PAST_LAST_ROW
          ? MatchedRows::size
          : rows -> 1;
    }
    String variable = requireNonNull(RexLiteral.stringValue(call.getOperands().get(0)));
    Predicate<String> target = formulas.rowsOf(variable);
    boolean first = call.getKind() == SqlKind.SKIP_TO_FIRST;
    return rows -> {
      int position = rows.find(target, rows.size(), first, 0);
      if (position <= 0) {
        throw Refusals.of(
            ErrorClass.INVALID_SKIP,
            variable,
            position < 0 ? "has no row in the match" : "is the match's first row");
      }
      return position;
    };
  }

  /** Called by generated code. */
  public Enumerable<?> apply(
      Enumerable<Object[]> input,
      Comparator<Object[]> partitioning,
      Comparator<Object[]> order,
      List<Function1<Object[], Object>> functions,
      DataContext context) {
    return Linq4j.asEnumerable(
        () -> {
          List<Object[]> rows = new ArrayList<>(input.toList());
          rows.sort(partitioning.thenComparing(order));
          List<@Nullable Object> results = new ArrayList<>();
          int start = 0;
          for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || partitioning.compare(rows.get(start), rows.get(end)) != 0) {
              searchPartition(rows.subList(start, end), functions, context, results);
              start = end;
            }
          }
          return results.iterator();
        });
  }

  private void searchPartition(
      List<Object[]> partition,
      List<Function1<Object[], Object>> functions,
      DataContext context,
      List<@Nullable Object> results) {
    AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
    long number = 1;
    int start = 0;
    while (start < (anchoredAtStart ? 1 : partition.size())) {
      MatchedRows match = new MatchedRows(partition, start, number);
      boolean found = search.find(match, functions, cancelled);
      if (found) {
        number++;
        for (int seen = allRows ? Math.min(1, match.size()) : match.size();
            seen <= match.size();
            seen++) {
          if (!allRows || seen == 0 || !match.stepAt(seen - 1).excluded()) {
            results.add(row(match, seen, functions));
          }
        }
      }
      start += found && match.size() > 0 ? skip.applyAsInt(match) : 1;
    }
  }

  private @Nullable Object row(
      MatchedRows match, int seen, List<Function1<Object[], Object>> functions) {
    Object[] row = columns.stream().map(column -> column.of(match, seen, functions)).toArray();
    return row.length == 1 ? row[0] : row;
  }
}
