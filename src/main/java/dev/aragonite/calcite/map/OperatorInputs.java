package dev.aragonite.calcite.map;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GeneratedNames;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.aggregate.Measure;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.plan.Subquery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The row that one RelNode's expressions read. It turns ids into positions, and owns the one
 * correlation variable through which subqueries read that row.
 */
@API(status = API.Status.STABLE)
public final class OperatorInputs implements RexInputs {
  private final RelMapper mapper;
  private final LogicalPlan left;
  private final RelNode leftRel;
  private final @Nullable LogicalPlan right;
  private final @Nullable RelNode rightRel;
  private Map<ExprId, Expression> computed = Map.of();
  private @Nullable RexCorrelVariable variable;
  private ImmutableBitSet correlatedColumns = ImmutableBitSet.of();

  OperatorInputs(RelMapper mapper, LogicalPlan input, RelNode rel) {
    this(mapper, input, rel, null, null);
  }

  OperatorInputs(
      RelMapper mapper,
      LogicalPlan left,
      RelNode leftRel,
      @Nullable LogicalPlan right,
      @Nullable RelNode rightRel) {
    this.mapper = mapper;
    this.left = left;
    this.leftRel = leftRel;
    this.right = right;
    this.rightRel = rightRel;
  }

  /** The RelNode of the only input. */
  public RelNode rel() {
    return leftRel;
  }

  /** Makes columns that are not in the row stand for expressions over it. */
  void compute(Map<ExprId, Expression> values) {
    computed = values;
  }

  /** Maps any expression over this row. */
  public RexNode rex(Expression expression) {
    Expression value = Alias.strip(expression);
    return value instanceof AttributeReference column
        ? column(column)
        : mapper.expressions().map(value, this);
  }

  @Override
  public RexNode map(Expression expression) {
    if (expression instanceof AttributeReference column) {
      return column(column);
    } else if (expression instanceof OuterReference reference) {
      return ofType(mapper.outerValue(reference), reference.dataType());
    } else if (expression instanceof Subquery subquery) {
      return ofType(SubqueryMapper.map(subquery, this, mapper), subquery.dataType());
    } else if (expression instanceof HostExpression value) {
      return value.map(this, mapper.rexBuilder());
    } else if (expression instanceof Measure measure) {
      return rex(measure.child());
    } else if (expression instanceof Alias alias) {
      return rex(alias.child());
    }
    for (NodeMapper extension : mapper.config().extensions()) {
      RexNode hosts = extension.expression(expression, this);
      if (hosts != null) {
        return hosts;
      }
    }
    throw ErrorClass.UNSUPPORTED_FEATURE
        .at(expression.origin(), "Mapping " + expression.nodeName())
        .toException();
  }

  private RexNode ofType(RexNode value, RelDataType type) {
    return value.getType().equals(type)
        ? value
        : mapper.rexBuilder().makeAbstractCast(type, value, false);
  }

  private RexNode column(AttributeReference column) {
    int position = positionOf(column.exprId());
    if (position >= 0) {
      return new RexInputRef(position, column.dataType());
    }
    Expression value = computed.get(column.exprId());
    return value != null ? rex(value) : mapper.outerValue(new OuterReference(column));
  }

  int positionOf(ExprId id) {
    int position = right == null ? -1 : right.positionOf(id);
    return position >= 0 ? left.output().size() + position : left.positionOf(id);
  }

  /** A value of this row as a plan nested in this RelNode sees it. */
  RexNode correlated(Expression value) {
    if (value instanceof OuterReference reference) {
      return mapper.outerValue(reference);
    }
    if (!(value instanceof AttributeReference column)) {
      return mapper.expressions().map(value, this::correlated);
    }
    int position = positionOf(column.exprId());
    if (position < 0) {
      return mapper.outerValue(new OuterReference(column));
    }
    if (variable == null) {
      mapper.completeRowType(leftRel);
      RelDataType rowType =
          rightRel == null
              ? leftRel.getRowType()
              : SqlValidatorUtil.createJoinType(
                  mapper.cluster().getTypeFactory(),
                  leftRel.getRowType(),
                  rightRel.getRowType(),
                  null,
                  List.of());
      variable = (RexCorrelVariable) mapper.rexBuilder().makeCorrel(rowType, mapper.newVariable());
    }
    correlatedColumns = correlatedColumns.set(position);
    return mapper.rexBuilder().makeFieldAccess(variable, position);
  }

  /** Maps a later child of a lateral operator, which reads this row through {@link #variables}. */
  public RelNode lateral(LogicalPlan plan) {
    return lateral(
        Lists.transform(OuterReferences.freeIn(plan), OuterReference::value),
        () -> mapper.map(plan));
  }

  RelNode lateral(List<NamedExpression> read, Supplier<RelNode> mapping) {
    Map<ExprId, RexNode> outerValues = new HashMap<>();
    for (NamedExpression column : read) {
      if (positionOf(column.exprId()) >= 0) {
        outerValues.put(column.exprId(), correlated(column));
      }
    }
    return mapper.withOuterValues(outerValues, mapping);
  }

  /** The columns that have been read through the correlation variable so far. */
  public ImmutableBitSet correlatedColumns() {
    return correlatedColumns;
  }

  /** The correlation variable, if one of the expressions mapped so far needs it. */
  public ImmutableSet<CorrelationId> variables() {
    return variable == null ? ImmutableSet.of() : ImmutableSet.of(variable.id);
  }

  RelNode filter(Expression condition) {
    RexNode mapped = rex(condition);
    return LogicalFilter.create(leftRel, mapped, variables());
  }

  /** A projection of the values, under their names where they have any. */
  public RelNode project(List<? extends Expression> values) {
    List<RexNode> mapped = new ArrayList<>(values.size());
    List<String> names = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      Expression value = values.get(i);
      mapped.add(rex(value));
      names.add(value instanceof NamedExpression named ? named.name() : GeneratedNames.at(i));
    }
    return ProjectMapper.create(leftRel, mapped, names, variables());
  }
}
