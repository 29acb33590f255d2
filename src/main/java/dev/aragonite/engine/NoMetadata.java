package dev.aragonite.engine;

import com.google.common.collect.ImmutableList;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Answers "not known" to what {@code RelBuilder}, the trimmer and the Enumerable operators ask on
 * the side. Each real answer walks the plan below, simplifies its predicates again, and compiles a
 * handler on first use, for rewrites that we do not want.
 */
final class NoMetadata extends RelMetadataQuery {
  /** Does some work with a cluster's metadata turned off. */
  static <T> T during(RelOptCluster cluster, Supplier<T> work) {
    Supplier<RelMetadataQuery> real = cluster.getMetadataQuerySupplier();
    cluster.setMetadataQuerySupplier(NoMetadata::new);
    cluster.invalidateMetadataQuery();
    try {
      return work.get();
    } finally {
      cluster.setMetadataQuerySupplier(real);
      cluster.invalidateMetadataQuery();
    }
  }

  @Override
  public ImmutableList<RelCollation> collations(RelNode node) {
    return ImmutableList.of();
  }

  @Override
  public RelDistribution distribution(RelNode node) {
    return RelDistributions.ANY;
  }

  @Override
  public RelOptPredicateList getPulledUpPredicates(RelNode node) {
    return RelOptPredicateList.EMPTY;
  }

  @Override
  public @Nullable Boolean areColumnsUnique(
      RelNode node, ImmutableBitSet columns, boolean ignoreNulls) {
    return null;
  }

  @Override
  public Double getMinRowCount(RelNode node) {
    return 0d;
  }

  @Override
  public Double getMaxRowCount(RelNode node) {
    return Double.POSITIVE_INFINITY;
  }
}
