package dev.aragonite.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.aragonite.engine.codegen.GeneratedCalls;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.engine.codegen.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.EnumerableDefaults;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.EqualityComparer;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.util.BuiltInMethod;
import org.apache.calcite.util.Util;

/**
 * A recursive query, on Calcite's loop and spool, with a working table for each run. Calcite's own
 * operator keeps that table in the root schema, where two uses of one name overwrite each other,
 * and computes the aggregates of the recursive part only once.
 */
public final class EnumerableRecursion extends RepeatUnion implements EnumerableRel {
  private EnumerableRecursion(RelNode seed, RelNode step, RepeatUnion model) {
    super(
        seed.getCluster(),
        seed.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        seed,
        step,
        model.all,
        model.iterationLimit,
        model.getTransientTable());
    rowType = model.getRowType();
  }

  static RelNode convert(RepeatUnion union) {
    return new EnumerableRecursion(
        SetOperations.conform(union.getSeedRel(), union.getRowType()),
        SetOperations.conform(union.getIterativeRel(), union.getRowType()),
        union);
  }

  /** The rows that the last round added to a table. */
  static RowSource workingTable(RelOptTable table) {
    String name = contextName(table);
    return context -> Linq4j.asEnumerable(((List<?>) requireNonNull(context.get(name))).toArray());
  }

  private static String contextName(RelOptTable table) {
    return "aragonite.workingTable" + table.getQualifiedName();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableRecursion(inputs.get(0), inputs.get(1), this);
  }

  @Override
  @SuppressWarnings("unchecked") // The class of a generic interface is raw.
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Result seed = RowFormats.implement(getSeedRel(), implementor);
    Result step = RowFormats.implement(getIterativeRel(), implementor);
    PhysType rows = RowFormats.standard(implementor, getRowType());
    BlockBuilder block = new BlockBuilder();
    Loop loop = new Loop(contextName(requireNonNull(getTransientTable())), all, iterationLimit);
    block.add(
        Expressions.call(
            implementor.stash(loop, Loop.class),
            GeneratedCalls.method(Loop.class, "run"),
            block.append("seed", seed.block),
            Expressions.lambda(Function1.class, step.block, DataContext.ROOT),
            Util.first(rows.comparer(), Expressions.call(BuiltInMethod.IDENTITY_COMPARER.method)),
            DataContext.ROOT));
    return implementor.result(rows, block.toBlock());
  }

  /** What the generated code calls. */
  public record Loop(String table, boolean all, int limit) {

    public Enumerable<Object> run(
        Enumerable<Object> seed,
        Function1<DataContext, Enumerable<Object>> step,
        EqualityComparer<Object> comparer,
        DataContext context) {
      return RowSource.lazily(
          () -> {
            List<Object> working = new ArrayList<>();
            DataContext inner = new RunContext(context, Map.of(table, working));
            return EnumerableDefaults.repeatUnion(
                EnumerableDefaults.lazyCollectionSpool(working, seed),
                EnumerableDefaults.lazyCollectionSpool(
                    working, RowSource.lazily(() -> step.apply(inner))),
                limit,
                all,
                comparer,
                null);
          });
    }
  }
}
