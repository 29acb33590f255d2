package dev.aragonite.dsl;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.database.Delegation;
import dev.aragonite.engine.Execution;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.objects.UnresolvedDeserializer;
import dev.aragonite.plan.DeserializeToObject;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.tree.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** What takes a dataset's plan through the rest of analysis, and runs it. */
final class Actions {
  private Actions() {}

  /** What makes an object of a row's values; throws if the columns do not fit the class. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Only a dataset of one nullable column gives null.
  static <T> Function<@Nullable Object[], T> readerOf(
      QueryConverter converter, LogicalPlan rows, Class<T> type) {
    if (type == Row.class) {
      RelDataType rowType = rows.schema(converter.types());
      return values -> (T) new Row(rowType, Arrays.asList(values));
    }
    LogicalPlan reading =
        new DeserializeToObject(Origin.NONE, new UnresolvedDeserializer(Origin.NONE, type), rows);
    Expression deserializer = ((DeserializeToObject) converter.bind(reading).plan()).deserializer();
    return values -> (T) deserializer.eval(column -> values[rows.positionOf(column.exprId())]);
  }

  static <T> void forEach(Step step, Class<T> type, Consumer<? super T> action) {
    AnalyzedQuery query = step.converter().analyze(step.wholeQuery());
    Function<@Nullable Object[], T> reader = readerOf(step.converter(), query.plan(), type);
    step.session().run(query, values -> action.accept(reader.apply(values)));
  }

  static long insert(Step step, String table, UnresolvedInsert.Matching matching) {
    LogicalPlan target =
        new UnresolvedRelation(Origin.NONE, UnresolvedAttribute.parse(table).parts());
    AnalyzedQuery insert =
        step.session()
            .converter()
            .analyze(
                UnresolvedInsert.of(Origin.NONE, target, List.of(), matching, step.wholeQuery()));
    AtomicLong count = new AtomicLong();
    step.session()
        .run(insert, values -> count.addAndGet(((Number) requireNonNull(values[0])).longValue()));
    return count.get();
  }

  static String explain(Step step) {
    AnalyzedQuery query = step.converter().analyze(step.wholeQuery());
    RelOptCluster cluster = step.session().connection().newCluster();
    RelNode physical =
        Execution.program(new Delegation())
            .run(
                cluster.getPlanner(),
                query.toSharedRel(cluster).project(),
                cluster.traitSetOf(EnumerableConvention.INSTANCE),
                List.of(),
                List.of());
    return "== Analysed plan ==\n"
        + query.plan().treeString()
        + "== Physical plan ==\n"
        + RelOptUtil.toString(physical);
  }
}
