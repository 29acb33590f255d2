package dev.aragonite.engine.operator;

import dev.aragonite.engine.plan.SharedInput;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/**
 * The search's last resort for a node that no Enumerable rule takes as it stands, but that {@link
 * Lowering} can rewrite. It never reaches a finished plan.
 */
public final class Deferred extends AbstractRelNode implements EnumerableRel {
  public static final RelOptRule RULE =
      ConverterRule.Config.INSTANCE
          .withConversion(
              RelNode.class,
              Deferred::needsRewrite,
              Convention.NONE,
              EnumerableConvention.INSTANCE,
              "DeferredRule")
          .withRuleFactory(Rule::new)
          .toRule();

  private static final double COST_OF_A_ROW = 1_000;

  private final RelNode logical;
  private final List<RelNode> inputs;

  private Deferred(RelTraitSet traits, RelNode logical, List<RelNode> inputs) {
    super(logical.getCluster(), traits);
    this.logical = logical;
    this.inputs = new ArrayList<>(inputs);
    this.rowType = logical.getRowType();
  }

  private static boolean needsRewrite(RelNode node) {
    return node instanceof Aggregate
        || node instanceof Sample
        || node instanceof Match
        || node instanceof SharedInput
        || (node instanceof Project project && project.containsOver())
        || (node instanceof TableScan && Lowering.handles(node));
  }

  /** The logical node, over the inputs that the search chose. */
  RelNode unwrap() {
    return inputs.isEmpty() ? logical : logical.copy(logical.getTraitSet(), inputs);
  }

  @Override
  public List<RelNode> getInputs() {
    return List.copyOf(inputs);
  }

  @Override
  public void replaceInput(int ordinal, RelNode input) {
    inputs.set(ordinal, input);
    recomputeDigest();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
    return new Deferred(traits, logical, newInputs);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    inputs.forEach(input -> writer.input("input", input));
    return writer.item("logical", logical.getId());
  }

  @Override
  public double estimateRowCount(RelMetadataQuery metadata) {
    return metadata.getRowCount(logical);
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
    double rows = metadata.getRowCount(inputs.isEmpty() ? logical : inputs.get(0));
    return planner.getCostFactory().makeCost(rows * COST_OF_A_ROW, rows, 0);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    throw new IllegalStateException("Lowering has left a deferred node in the plan");
  }

  private static final class Rule extends ConverterRule {
    Rule(Config config) {
      super(config);
    }

    @Override
    public RelNode convert(RelNode node) {
      RelTraitSet traits = node.getCluster().traitSetOf(EnumerableConvention.INSTANCE);
      List<RelNode> inputs =
          node.getInputs().stream()
              .map(i -> convert(i, i.getTraitSet().replace(EnumerableConvention.INSTANCE)))
              .toList();
      return new Deferred(traits, node, inputs);
    }
  }
}
