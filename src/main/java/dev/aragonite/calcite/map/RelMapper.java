package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Expand;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LocalRelation;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.View;
import dev.aragonite.plan.Window;
import dev.aragonite.plan.from.Delta;
import dev.aragonite.plan.from.Generate;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.plan.from.TimeWindowColumn;
import dev.aragonite.plan.from.Unnest;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.ViewExpanders;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.stream.LogicalDelta;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.PairList;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Maps the operators of one statement. A view or a common table expression is mapped once. */
@API(status = API.Status.STABLE)
public final class RelMapper {
  /** What the outer references of one subquery or lateral join stand for. */
  private record OuterValues(Map<ExprId, RexNode> values, @Nullable OuterValues around) {}

  private final RelOptCluster cluster;
  private final ExpressionMapper expressions;
  private final Types types;
  private final MappingConfig config;
  private final SharedRelations shared;
  private final HintScope hints;
  private @Nullable OuterValues outerValues;

  @API(status = API.Status.INTERNAL)
  public RelMapper(
      RelOptCluster cluster, ExpressionMapper expressions, Types types, MappingConfig config) {
    this.cluster = cluster;
    this.expressions = expressions;
    this.types = types;
    this.config = config;
    this.shared = new SharedRelations(this);
    this.hints = new HintScope(this, config.converter().getHintStrategyTable());
  }

  public RelOptCluster cluster() {
    return cluster;
  }

  public RexBuilder rexBuilder() {
    return cluster.getRexBuilder();
  }

  public Types types() {
    return types;
  }

  /** Whether a CTE or a view that declares a correlation variable may be used twice. */
  public boolean sharesVariables() {
    return shared.sharesVariables();
  }

  CorrelationId newVariable() {
    shared.noteVariable();
    return cluster.createCorrel();
  }

  MappingConfig config() {
    return config;
  }

  ExpressionMapper expressions() {
    return expressions;
  }

  /**
   * Maps a statement. The keys that only its ORDER BY reads stay in the RelNode, after its fields.
   */
  public RelRoot root(LogicalPlan plan, SqlKind kind) {
    if (plan instanceof With with) {
      return root(shared.define(with), kind);
    } else if (plan instanceof ResolvedHint hinted) {
      return hints.root(hinted, () -> root(hinted.child(), kind));
    } else if (plan instanceof Delta delta) {
      RelRoot rows = root(delta.child(), kind);
      return rows.withRel(LogicalDelta.create(rows.rel));
    }
    Sort sort = SortMapper.atTopOf(plan);
    LogicalSort sorted = sort == null ? null : SortMapper.withKeys(sort, this);
    RelNode rel = sorted == null ? mapOrdered(plan) : sorted;
    List<Attribute> columns = plan.output();
    PairList<Integer, String> fields = PairList.withCapacity(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      fields.add(i, columns.get(i).name());
    }
    return new RelRoot(
        rel,
        isRowOf(rel.getRowType(), columns) ? rel.getRowType() : plan.schema(types),
        kind,
        fields,
        sorted == null ? RelCollations.EMPTY : sorted.getCollation(),
        ImmutableList.of());
  }

  /** Whether the row type is the one that would be built for the columns. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isRowOf(RelDataType rowType, List<Attribute> columns) {
    List<RelDataTypeField> fields = rowType.getFieldList();
    boolean same =
        fields.size() == columns.size()
            && !rowType.isNullable()
            && rowType.getStructKind() == StructKind.FULLY_QUALIFIED;
    for (int i = 0; same && i < fields.size(); i++) {
      same =
          fields.get(i).getType() == columns.get(i).dataType()
              && fields.get(i).getName().equals(columns.get(i).name());
    }
    return same;
  }

  /** Maps an operator whose reader takes the rows in any order. */
  public RelNode map(LogicalPlan plan) {
    if (plan instanceof ResolvedHint hinted) {
      return hints.hinted(hinted, hints.accepted(hinted), () -> map(hinted.child()));
    }
    return hints.isActive()
        ? hints.map(plan, List.of(), () -> mapOperator(plan))
        : mapOperator(plan);
  }

  /** Spares a join the deriving of its row type, which is about to be read. */
  void completeRowType(RelNode rel) {
    if (rel instanceof LogicalJoin join && cluster.getTypeFactory() == types.factory()) {
      config.joinRowTypes().complete(join);
    }
  }

  RelNode scan(TableScan scan, List<RelHint> tableHints) {
    RelOptTable table = scan.table();
    if (FromItemMapper.isPlain(scan)) {
      return LogicalTableScan.create(cluster, table, tableHints);
    }
    expressions.meet(table);
    RelOptTable.ToRelContext context =
        ViewExpanders.toRelContext(config.viewExpander(), cluster, tableHints);
    return scan.holds(NodeKind.DYNAMIC_TABLE)
        ? FromItemMapper.dynamicScan(scan, context)
        : table.toRel(context);
  }

  private RelNode mapOperator(LogicalPlan plan) {
    for (int i = 0; i < config.extensions().size(); i++) {
      RelNode hosts = config.extensions().get(i).operator(plan, this);
      if (hosts != null) {
        return hosts;
      }
    }
    if (plan instanceof Project project) {
      return ProjectMapper.project(project, this);
    } else if (plan instanceof TableScan scan) {
      return scan(scan, List.of());
    } else if (plan instanceof Join join) {
      return JoinMapper.map(join, this);
    } else if (plan instanceof Filter filter) {
      return inputsOf(filter.child()).filter(filter.condition());
    } else if (plan instanceof Aggregate aggregate) {
      return new AggregateMapper(aggregate, this).map();
    } else if (plan instanceof Sort sort) {
      return sort.limitsRows() || !config.converter().isRemoveSortInSubQuery()
          ? SortMapper.map(sort, this)
          : map(sort.child());
    } else if (plan instanceof Window || plan instanceof Extend || plan instanceof MergedKeys) {
      return ProjectMapper.appending((PassThroughPlan) plan, this);
    }
    return mapRarer(plan);
  }

  private RelNode mapRarer(LogicalPlan plan) {
    if (plan instanceof SetOperation operation) {
      return setOperation(operation);
    } else if (plan instanceof Distinct distinct) {
      return LogicalAggregate.create(
          map(distinct.child()),
          List.of(),
          ImmutableBitSet.range(plan.output().size()),
          null,
          List.of());
    } else if (plan instanceof With with) {
      return map(shared.define(with));
    } else if (plan instanceof CteReference reference) {
      return shared.reference(reference);
    } else if (plan instanceof RecursiveUnion union) {
      return shared.recursion(union);
    } else if (plan instanceof View view) {
      return shared.view(view);
    } else if (plan instanceof Values values) {
      return ValuesMapper.values(values, this);
    } else if (plan instanceof Unnest unnest) {
      return ValuesMapper.unnest(unnest, this);
    } else if (plan instanceof TableWrite write) {
      return WriteMapper.map(write, this);
    } else if (plan instanceof Generate generate) {
      return GenerateMapper.map(generate, this);
    } else if (plan instanceof Expand expand) {
      return ExpandMapper.map(expand, this);
    } else if (plan instanceof TimeWindowColumn window) {
      return ProjectMapper.appending(window, this);
    } else if (plan instanceof LocalRelation relation) {
      return LocalTable.scan(relation, this);
    } else if (plan instanceof OneRowRelation) {
      return LogicalValues.createOneRow(cluster);
    } else if (plan instanceof SubqueryAlias alias) {
      return map(alias.child());
    }
    RelNode item = FromItemMapper.map(plan, this);
    if (item != null) {
      return item;
    }
    throw ErrorClass.UNSUPPORTED_FEATURE
        .at(plan.origin(), "Mapping " + plan.nodeName())
        .toException();
  }

  /** Maps an operator whose reader depends on the order of its rows. */
  public RelNode mapOrdered(LogicalPlan plan) {
    return mapOrdered(plan, false);
  }

  /** The same, if asked even below any number of projections and filters. */
  RelNode mapOrdered(LogicalPlan plan, boolean deep) {
    if (plan instanceof With with) {
      return mapOrdered(shared.define(with), deep);
    } else if (plan instanceof ResolvedHint hinted) {
      return hints.hinted(hinted, hints.accepted(hinted), () -> mapOrdered(hinted.child()));
    } else if (plan instanceof Sort sort) {
      return SortMapper.map(sort, this);
    } else if (plan instanceof Project project && project.child() instanceof Sort sort) {
      return new OperatorInputs(this, sort, SortMapper.map(sort, this)).project(project.items());
    } else if ((deep || plan.isBuilt())
        && (plan instanceof Project || plan instanceof Filter)
        && SortMapper.isBelow(plan)) {
      LogicalPlan child = plan.children().get(0);
      OperatorInputs rows = new OperatorInputs(this, child, mapOrdered(child, deep));
      return plan instanceof Filter filter
          ? rows.filter(filter.condition())
          : rows.project(plan.expressions());
    }
    return map(plan);
  }

  /** Maps a child, for an operator whose expressions read it. */
  public OperatorInputs inputsOf(LogicalPlan child) {
    return new OperatorInputs(this, child, map(child));
  }

  private RelNode setOperation(SetOperation operation) {
    List<RelNode> inputs = new ArrayList<>(operation.children().size());
    for (LogicalPlan child : operation.children()) {
      inputs.add(map(child));
    }
    return switch (operation.kind()) {
      case UNION -> LogicalUnion.create(inputs, operation.isAll());
      case INTERSECT -> LogicalIntersect.create(inputs, operation.isAll());
      case EXCEPT -> LogicalMinus.create(inputs, operation.isAll());
    };
  }

  /** What an outer reference stands for where it is now being mapped. */
  RexNode outerValue(OuterReference reference) {
    RexNode value = null;
    for (OuterValues level = outerValues; value == null && level != null; level = level.around()) {
      value = level.values().get(reference.exprId());
    }
    return requireNonNull(value, "The final check finds an outer reference that nothing binds");
  }

  /** Maps with more outer references bound; they are unbound again afterwards. */
  RelNode withOuterValues(Map<ExprId, RexNode> values, Supplier<RelNode> mapping) {
    OuterValues around = outerValues;
    outerValues = new OuterValues(values, around);
    RelNode result = mapping.get();
    outerValues = around;
    return result;
  }
}
