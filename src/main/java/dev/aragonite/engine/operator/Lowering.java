package dev.aragonite.engine.operator;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.Rules;
import dev.aragonite.engine.codegen.EnumerableStage;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.operator.match.EnumerablePatternMatch;
import dev.aragonite.engine.operator.nested.NestedValues;
import dev.aragonite.engine.operator.window.EnumerableTimeWindows;
import dev.aragonite.engine.operator.window.WindowSplit;
import dev.aragonite.engine.plan.Segment;
import dev.aragonite.engine.plan.SharedInput;
import dev.aragonite.engine.write.CollectionChange;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.adapter.enumerable.EnumerableAggregate;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableFilter;
import org.apache.calcite.adapter.enumerable.EnumerableInterpreter;
import org.apache.calcite.adapter.enumerable.EnumerableProject;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.adapter.enumerable.EnumerableTableModify;
import org.apache.calcite.adapter.enumerable.EnumerableTableScan;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptSamplingParameters;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.TableSpool;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalExchange;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSnapshot;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableModify;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives each logical node its Enumerable operator, inputs first. With the join order settled there
 * is one choice for each node, so nothing is searched.
 */
public final class Lowering {
  private static final Package LOGICAL_NODES = LogicalProject.class.getPackage();

  private final Set<RelNode> finished = Sets.newIdentityHashSet();
  private final IdentityHashMap<Segment, RelNode> segments = new IdentityHashMap<>();
  private final boolean nestedValues;

  /**
   * Prepares to lower one statement.
   *
   * @param nestedValues whether a column or an expression is a struct or a collection
   */
  public Lowering(boolean nestedValues) {
    this.nestedValues = nestedValues;
  }

  /** Whether a node can be lowered with no help from an adapter's rules. */
  public static boolean handles(RelNode node) {
    if (node instanceof LogicalTableScan scan) {
      return Scans.isPlain(scan);
    } else if (node instanceof LogicalTableModify modify) {
      return modify.getTable().unwrap(TranslatableTable.class) == null;
    }
    return node.getClass().getPackage() == LOGICAL_NODES
        || node instanceof SharedInput
        || node instanceof Uncollect
        || node instanceof Collect
        || node instanceof Sample;
  }

  /** Lowers the plan chosen for a segment, after the segments that it reads. */
  public RelNode lower(Segment segment, RelNode chosen) {
    RelNode physical = lower(chosen);
    segments.put(segment, EnumerableStage.shared(physical));
    return physical;
  }

  private RelNode lower(RelNode node) {
    if (node instanceof EnumerableInterpreter
        && node.getInput(0) instanceof TableScan scan
        && Scans.isPlain(scan)) {
      // The interpreter would gain nothing here, and could not find a working table.
      return Scans.convert(scan);
    }
    if (finished.contains(node) || belongsToAdapter(node)) {
      return node;
    }
    RelNode physical =
        node instanceof Deferred deferred
            ? lower(deferred.unwrap())
            : convert(Plans.mapInputs(node, this::lower));
    finished.add(physical);
    return physical;
  }

  private static boolean belongsToAdapter(RelNode node) {
    return node.getConvention() != Convention.NONE
        && node.getInputs().stream().anyMatch(input -> !isLocal(input));
  }

  private static boolean isLocal(RelNode node) {
    return node.getConvention() == EnumerableConvention.INSTANCE
        || node.getConvention() == Convention.NONE;
  }

  private RelNode convert(RelNode node) {
    RelNode keyed = nestedValues ? NestedValues.rewrite(node) : null;
    RelNode equivalent = keyed != null ? keyed : equivalentPlan(node);
    if (equivalent != null) {
      return lower(equivalent);
    } else if (node instanceof LogicalProject || node instanceof EnumerableProject) {
      return Calcs.project((Project) node);
    } else if (node instanceof LogicalFilter || node instanceof EnumerableFilter) {
      return Calcs.filter((Filter) node);
    } else if (Joins.isOrdinary(node)) {
      return Joins.convert((Join) node);
    } else if (node instanceof LogicalTableScan || node instanceof EnumerableTableScan) {
      return Scans.convert((TableScan) node);
    } else if (node instanceof SharedInput shared) {
      return Calcs.select(requireNonNull(segments.get(shared.segment())), shared.positions());
    } else if (node instanceof SetOp operation && SetOperations.isOrdinary(operation)) {
      return SetOperations.convert(operation);
    } else if (node instanceof LogicalTableModify || node instanceof EnumerableTableModify) {
      return CollectionChange.convert((TableModify) node);
    } else if (node instanceof Values values) {
      return values instanceof LogicalValues ? convertByRule(values) : values;
    } else if (node instanceof RepeatUnion union) {
      return EnumerableRecursion.convert(union);
    } else if (node instanceof LogicalSort sort) {
      return Sorts.convert(sort);
    } else if (node instanceof Match match) {
      return new EnumerablePatternMatch(match, match.getInput());
    } else if (EnumerableTimeWindows.runs(node)) {
      return EnumerableTimeWindows.of((TableFunctionScan) node);

    } else if (node instanceof LogicalExchange
        || node instanceof TableSpool
        || node instanceof LogicalSnapshot) {
      return passThrough(node);
    }
    if (node instanceof LogicalAggregate aggregate) {
      return convertByRule(Aggregates.readingThroughSelection(aggregate));
    }
    return node.getConvention() == Convention.NONE ? convertByRule(node) : node;
  }

  /** Other logical nodes for one that Calcite's operator would not run, or not run rightly. */
  private @Nullable RelNode equivalentPlan(RelNode node) {
    if (node instanceof LogicalProject project && project.containsOver()) {
      return WindowSplit.of(project, this::lower);
    } else if (node instanceof LogicalAggregate || node instanceof EnumerableAggregate) {
      return Aggregates.rewrite((Aggregate) node);
    } else if (Joins.isOrdinary(node)) {
      return Joins.withComputedKeys((Join) node);

    } else if (node instanceof AsofJoin join) {
      return AsofJoins.normalized(join);

    } else if (node instanceof SetOp operation && SetOperations.isOrdinary(operation)) {
      return GroupingKeys.boxed(operation);
    } else if (node instanceof Sample sample) {
      return Rules.fire(CoreRules.SAMPLE_TO_FILTER, rowByRow(sample));
    }
    return null;
  }

  /** SYSTEM sampling leaves the unit to the system, and ours is the row. */
  private static Sample rowByRow(Sample sample) {
    RelOptSamplingParameters given = sample.getSamplingParameters();
    return new Sample(
        sample.getCluster(),
        sample.getInput(),
        new RelOptSamplingParameters(
            true, given.sampleRate, given.isRepeatable(), given.getRepeatableSeed()));
  }

  private static RelNode passThrough(RelNode node) {
    if (node instanceof LogicalSnapshot) {
      throw Refusals.unsupported("Running FOR SYSTEM_TIME AS OF without an adapter for the table");
    }
    return node.getInput(0);
  }

  private static RelNode convertByRule(RelNode node) {
    for (RelOptRule rule : EnumerableRules.rules()) {
      if (rule instanceof ConverterRule converter && rule.getOperand().matches(node)) {
        RelNode physical = converter.convert(node);
        if (physical != null) {
          // Nothing here tracks collations, and a rule may have asked for inputs with others.
          return physical.copy(
              node.getCluster().traitSetOf(EnumerableConvention.INSTANCE), node.getInputs());
        }
      }
    }
    throw Refusals.unsupported("Running " + describe(node));
  }

  private static String describe(RelNode node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate.getAggCallList().stream()
          .map(AggregateCall::getAggregation)
          .filter(function -> RexImpTable.INSTANCE.get(function, false) == null)
          .map(SqlOperator::getName)
          .collect(Collectors.joining(", ", "the aggregate function ", ""));
    }
    return node.getRelTypeName();
  }
}
