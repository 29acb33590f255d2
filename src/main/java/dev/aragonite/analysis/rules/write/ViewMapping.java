package dev.aragonite.analysis.rules.write;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.View;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.NodeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.ModifiableView;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlAccessEnum;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A relation as columns and conditions over one table. A view can be written if it selects from one
 * table, directly or through such views, with conditions of the form {@code column = literal}. A
 * table is its own mapping.
 */
final class ViewMapping {
  private final RelationLeaf relation;
  private final AnalysisContext context;
  private final Map<ExprId, Expression> values = new HashMap<>();
  private final List<Expression> conditions = new ArrayList<>();
  private final Map<Integer, Expression> fixedValues = new TreeMap<>();
  private @Nullable TableScan scan;
  private @Nullable String obstacle;

  ViewMapping(RelationLeaf relation, AnalysisContext context) {
    this.relation = relation;
    this.context = context;
    visit(relation);
  }

  private void visit(LogicalPlan plan) {
    if (plan instanceof TableScan table) {
      visitTable(table);
    } else if (plan instanceof View view && view.isWritable()) {
      visitView(view, view.definition());
    } else if (plan instanceof Project || plan instanceof Filter) {
      visit(plan.children().get(0));
      for (int i = 0; obstacle == null && i < plan.expressions().size(); i++) {
        Expression expression = plan.expressions().get(i);
        if (plan instanceof Filter && context.config().has(Feature.VIEW_CONDITIONS_ONLY_FILTER)) {
          conditions.add(overTable(expression));
        } else if (plan instanceof Filter) {
          addCondition(overTable(expression));
        } else if (expression instanceof Alias alias) {
          values.put(alias.exprId(), overTable(alias.child()));
        }
      }
    } else {
      obstacle =
          plan instanceof View view
              ? "view '" + Util.last(view.name()) + "' is read-only"
              : "it does not simply select from one table";
    }
  }

  private void visitTable(TableScan table) {
    if (table.table().unwrap(Table.class) instanceof ModifiableView hosts) {
      CatalogEntry.View view = context.catalog().viewBehind(table.table());
      if (view == null) {
        visitMapping(table, hosts);
      } else {
        visitView(table, context.analyzeView(view));
      }
      if (obstacle == null) {
        addConstraint(hosts);
      }
    } else if (table == relation) {
      scan = table;
    } else {
      // A view's own scan is shared with other references, and lacks the virtual columns.
      TableScan own = new TableScan(relation.origin(), table.table(), context.types());
      Map<String, Integer> ordinals = SqlValidatorUtil.mapNameToIndex(own.rowType().getFieldList());
      table
          .output()
          .forEach(
              column ->
                  values.put(
                      column.exprId(),
                      own.output().get(requireNonNull(ordinals.get(column.name())))));
      scan = own;
    }
  }

  private void visitMapping(TableScan view, ModifiableView hosts) {
    List<Integer> ordinals = hosts.getColumnMapping();
    if (!(context.catalog().lookup(hosts.getTablePath().names())
            instanceof CatalogEntry.Table table)
        || ordinals.contains(-1)) {
      obstacle = "it does not simply select from one table";
      return;
    }
    scan = new TableScan(relation.origin(), table.table(), context.types());
    for (int i = 0; i < ordinals.size(); i++) {
      values.put(view.output().get(i).exprId(), scan().output().get(ordinals.get(i)));
    }
  }

  /** The host's code may demand more of a row than the view's text does. */
  private void addConstraint(ModifiableView hosts) {
    Map<Integer, RexNode> fixed = new TreeMap<>();
    List<RexNode> others = new ArrayList<>();
    RexBuilder builder = new RexBuilder(context.types().factory());
    RelOptUtil.inferViewPredicates(fixed, others, hosts.getConstraint(builder, scan().rowType()));
    fixed.forEach(
        (ordinal, value) -> {
          if (!(RexUtil.removeCast(value) instanceof RexLiteral constant)) {
            others.add(value);
            return;
          }
          Literal literal =
              new Literal(
                  relation.origin(), constant.getValueAs(Comparable.class), constant.getType());
          if (!fixedValues.containsKey(ordinal) || !admits(ordinal, literal)) {
            addCondition(
                context.call(
                    relation.origin(),
                    SqlStdOperatorTable.EQUALS,
                    scan().output().get(ordinal),
                    literal));
          }
        });
    if (!others.isEmpty()) {
      obstacle = "its constraint is not of the form column = literal";
    }
  }

  private void visitView(RelationLeaf view, LogicalPlan definition) {
    visit(definition);
    if (definition.output().size() != view.output().size()) {
      obstacle = "its columns are not those of its query";
    }
    for (int i = 0; obstacle == null && i < view.output().size(); i++) {
      values.put(view.output().get(i).exprId(), overTable(definition.output().get(i)));
    }
  }

  private void addCondition(Expression condition) {
    if (OperatorCall.isA(condition, SqlKind.AND)) {
      condition.children().forEach(this::addCondition);
      return;
    }
    conditions.add(condition);
    for (int side = 0; side < 2 && OperatorCall.isA(condition, SqlKind.EQUALS); side++) {
      if (Cast.stripImplicit(condition.children().get(side)) instanceof Attribute column
          && Cast.stripImplicit(condition.children().get(1 - side)) instanceof Literal literal
          && literal.value() != null) {
        int ordinal = scan().positionOf(column.exprId());
        if (!admits(ordinal, literal)) {
          obstacle = "its conditions give column '" + column.name() + "' two values";
        }
        fixedValues.putIfAbsent(ordinal, literal.withOrigin(relation.origin()));
        return;
      }
    }
    if (!(condition instanceof Literal literal && Boolean.TRUE.equals(literal.value()))) {
      obstacle =
          "its condition " + condition.prettyString() + " is not of the form column = literal";
    }
  }

  /** Why the statement cannot write the relation, or null if it can. */
  @Nullable String obstacle(TableWrite.Operation operation) {
    if (obstacle != null) {
      return obstacle;
    }
    SqlValidatorTable table = scan().table().unwrap(SqlValidatorTable.class);
    SqlAccessEnum access =
        operation == TableWrite.Operation.MERGE
            ? SqlAccessEnum.UPDATE
            : SqlAccessEnum.valueOf(operation.name());
    if (table != null && !table.getAllowedAccess().allowsAccess(access)) {
      return access + " is not allowed on it";
    } else if (!isView()) {
      return null;
    } else if (operation == TableWrite.Operation.MERGE) {
      return "MERGE needs a table";
    }
    List<Integer> ordinals =
        IntStream.range(0, relation.output().size())
            .map(this::ordinalOf)
            .filter(ordinal -> ordinal >= 0)
            .boxed()
            .toList();
    return Util.isDistinct(ordinals) ? null : "it has a column of its table twice";
  }

  boolean isMapped() {
    return obstacle == null;
  }

  boolean isView() {
    return scan() != relation;
  }

  TableScan scan() {
    return requireNonNull(scan);
  }

  /** What a row of the table must satisfy to be in the view. */
  List<Expression> conditions() {
    return conditions;
  }

  /** The values that the conditions demand, by the table's ordinals. */
  Map<Integer, Expression> fixedValues() {
    return fixedValues;
  }

  /** An expression over the relation's columns as one over the table's. */
  Expression overTable(Expression expression) {
    return expression.transformUp(
        NodeKind.ATTRIBUTE.bit(),
        node ->
            node instanceof Attribute column ? values.getOrDefault(column.exprId(), column) : node);
  }

  /** Where one of the relation's columns is in the table, or -1 if it is computed. */
  int ordinalOf(int position) {
    if (!isView()) {
      return position;
    }
    return overTable(relation.output().get(position)) instanceof Attribute column
        ? scan().positionOf(column.exprId())
        : -1;
  }

  /** Whether the value is a literal that is sure to put the row outside the view. */
  boolean contradicts(int ordinal, Expression value) {
    if (!(fixedValues.get(ordinal) instanceof Literal fixed
        && Cast.stripImplicit(value) instanceof Literal given)) {
      return false;
    }
    Object wanted = comparable(fixed);
    Object actual = comparable(given);
    return actual == null || (actual.getClass().isInstance(wanted) && !actual.equals(wanted));
  }

  /** Whether a row with this value is sure to satisfy any condition on the column. */
  boolean admits(int ordinal, Expression value) {
    return !(fixedValues.get(ordinal) instanceof Literal fixed)
        || (Cast.stripImplicit(value) instanceof Literal given
            && Objects.equals(comparable(fixed), comparable(given)));
  }

  private static @Nullable Object comparable(Literal literal) {
    if (literal.value() instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    return literal.value() instanceof NlsString text ? text.getValue() : literal.value();
  }
}
