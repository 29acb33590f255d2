package dev.aragonite.calcite;

import dev.aragonite.analysis.Analyzer;
import dev.aragonite.calcite.map.RelMapper;
import dev.aragonite.calcite.rewrite.FreshVariables;
import dev.aragonite.calcite.unparse.StatementWriter;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.Types;
import dev.aragonite.lineage.Lineage;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Command;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A statement that analysis has accepted. It can be mapped to RelNodes any number of times. */
@API(status = API.Status.STABLE)
public final class AnalyzedQuery {
  private final LogicalPlan unresolvedPlan;
  private final Analyzer.Result result;
  private final SqlKind kind;
  private final QueryConverter converter;
  private final Function<RelOptCluster, RelMapper> mappers;

  AnalyzedQuery(
      LogicalPlan unresolvedPlan,
      Analyzer.Result result,
      SqlKind kind,
      QueryConverter converter,
      Function<RelOptCluster, RelMapper> mappers) {
    this.unresolvedPlan = unresolvedPlan;
    this.result = result;
    this.kind = kind;
    this.converter = converter;
    this.mappers = mappers;
  }

  public LogicalPlan unresolvedPlan() {
    return unresolvedPlan;
  }

  /** The resolved plan. */
  public LogicalPlan plan() {
    return result.plan();
  }

  /** Another resolved plan that is made of this one's nodes, such as the query of a write. */
  public AnalyzedQuery part(LogicalPlan part) {
    return new AnalyzedQuery(
        unresolvedPlan,
        new Analyzer.Result(part, warnings()),
        part instanceof Command ? kind : SqlKind.SELECT,
        converter,
        mappers);
  }

  private void requireRelational() {
    if (plan() instanceof Command) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(plan().origin(), "A RelNode for this statement")
          .withHelp("The driver runs it itself, on the connection's own tables")
          .toException();
    }
  }

  public SqlKind kind() {
    return kind;
  }

  public List<Diagnostic> warnings() {
    return result.warnings();
  }

  public RelDataType rowType() {
    return plan().schema(converter.types());
  }

  /** A field for each {@code ?}, named {@code ?0}, {@code ?1} and so on. */
  public RelDataType parameterRowType() {
    TreeMap<Integer, RelDataType> found = new TreeMap<>();
    converter.run(() -> addParameters(plan(), found));
    Types types = converter.types();
    RelDataType any = types.withNullability(types.factory().createSqlType(SqlTypeName.ANY), true);
    RelDataTypeFactory.Builder row = types.factory().builder();
    for (int i = 0; !found.isEmpty() && i <= found.lastKey(); i++) {
      row.add("?" + i, found.getOrDefault(i, any));
    }
    return row.build();
  }

  private static LogicalPlan addParameters(LogicalPlan plan, Map<Integer, RelDataType> found) {
    UnaryOperator<Expression> note =
        node -> {
          if (node instanceof Parameter parameter) {
            found.putIfAbsent(parameter.index(), parameter.dataType());
          }
          return node;
        };
    return plan.transformUpWithSubqueries(
        NodeKind.PARAMETER, operator -> operator.transformExpressionsUp(NodeKind.PARAMETER, note));
  }

  /** For each column, its table's qualified name and its own, or null if it is computed. */
  public List<@Nullable List<String>> fieldOrigins() {
    return converter.run(() -> FieldOrigins.of(plan()));
  }

  /** The table columns that each result column, or each column written, comes from. */
  public Lineage lineage() {
    return converter.run(() -> Lineage.of(plan()));
  }

  /** As {@link #lineage}, and then that of each further table that is written in WITH. */
  public List<Lineage> lineages() {
    return converter.run(() -> Lineage.all(plan()));
  }

  /** The statement in a dialect's SQL, with its stars expanded and its casts written out. */
  public String toSql(SqlDialect dialect, RelOptCluster cluster) {
    RelRoot root = toRel(cluster);
    return converter.run(() -> StatementWriter.write(root, dialect));
  }

  /** Plain logical RelNodes, in which each correlation variable has one owner. */
  public RelRoot toRel(RelOptCluster cluster) {
    requireRelational();
    return converter.run(
        () -> {
          RelMapper mapper = mappers.apply(cluster);
          RelRoot root = mapper.root(plan(), kind);
          return mapper.sharesVariables() ? root.withRel(FreshVariables.apply(root.rel)) : root;
        });
  }

  /**
   * As {@link #toRel}, but all uses of a CTE or a view are one RelNode even if it has a correlated
   * subquery. It is for {@link Rewrites}, after which that RelNode can be computed once.
   */
  public RelRoot toSharedRel(RelOptCluster cluster) {
    requireRelational();
    return converter.run(() -> mappers.apply(cluster).root(plan(), kind));
  }
}
