package dev.aragonite.calcite.translate;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UniqueNames;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.Cte;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Translates the forms of query: SELECT, set operations, WITH, VALUES and ORDER BY. */
final class QueryTranslator {
  private final Translator translation;
  private final SelectTranslator selects;
  private final FromTranslator from;

  QueryTranslator(Translator translation, ExpressionTranslator expressions) {
    this.translation = translation;
    this.from = new FromTranslator(translation);
    this.selects = new SelectTranslator(translation, expressions, from);
  }

  LogicalPlan translate(SqlNode query) {
    return switch (query.getKind()) {
      case SELECT -> selects.translate((SqlSelect) query, null);
      case ORDER_BY -> ordered(((SqlOrderBy) query).query, (SqlOrderBy) query);
      case WITH -> with((SqlWith) query, null);
      case UNION, INTERSECT, EXCEPT -> setOperation((SqlCall) query);
      case VALUES -> values((SqlCall) query);
      case EXPLICIT_TABLE -> selectAll(query, ((SqlCall) query).operand(0));
      case UNNEST, COLLECTION_TABLE, JOIN, IDENTIFIER, TABLE_REF -> selectAll(query, query);
      case INSERT, UPDATE, DELETE, MERGE -> translation.statement(query);
      default -> unsupported(query, translation);
    };
  }

  LogicalPlan fromItem(SqlNode item) {
    return from.translate(item);
  }

  static LogicalPlan unsupported(SqlNode node, Translation translation) {
    String construct =
        node instanceof SqlCall call ? call.getOperator().getName() : node.getKind().toString();
    return Translator.malformed(
        ErrorClass.UNSUPPORTED_FEATURE.at(translation.origin(node), "Here, " + construct));
  }

  private LogicalPlan selectAll(SqlNode query, SqlNode relation) {
    Origin origin = translation.origin(query);
    return new Project(
        origin, List.of(new UnresolvedStar(origin, List.of())), from.translate(relation));
  }

  /** The parser puts ORDER BY around a WITH, but it belongs to the SELECT inside. */
  private LogicalPlan ordered(SqlNode query, @Nullable SqlOrderBy orderBy) {
    if (orderBy == null) {
      return translation.query(query);
    } else if (query instanceof SqlWith with) {
      return with(with, orderBy);
    } else if (query instanceof SqlSelect select && !SelectTranslator.isOrdered(select)) {
      return selects.translate(select, orderBy);
    }
    return selects.sort(
        orderBy, orderBy.orderList, orderBy.offset, orderBy.fetch, translation.query(query));
  }

  private LogicalPlan with(SqlWith with, @Nullable SqlOrderBy orderBy) {
    List<Cte> ctes = new ArrayList<>();
    List<LogicalPlan> children = new ArrayList<>();
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      String name = item.name.getSimple();
      ctes.add(
          new Cte(
              translation.origin(item.name),
              name,
              ExprId.next(),
              item.recursive != null && item.recursive.booleanValue()));
      LogicalPlan definition = translation.query(item.query);
      children.add(
          item.columnList == null
              ? definition
              : new UnresolvedColumnAliases(
                  translation.origin(item.columnList),
                  name,
                  SqlIdentifier.simpleNames(item.columnList),
                  definition));
    }
    children.add(ordered(with.body, orderBy));
    return new With(translation.origin(with), ctes, children, false);
  }

  /** A chain of one operation, which the parser nests to the left, becomes one operator. */
  private LogicalPlan setOperation(SqlCall call) {
    Deque<SqlNode> branches = new ArrayDeque<>();
    SqlNode left = call;
    while (left instanceof SqlCall link
        && link.getOperator().equals(call.getOperator())
        && (left == call || call.getKind() == SqlKind.UNION)) {
      branches.addFirst(link.operand(1));
      left = link.operand(0);
    }
    branches.addFirst(left);
    List<LogicalPlan> children = new ArrayList<>(branches.size());
    for (SqlNode branch : branches) {
      children.add(translation.query(branch));
    }
    return new SetOperation(
        translation.origin(call),
        SetOperation.Kind.valueOf(call.getKind().name()),
        ((SqlSetOperator) call.getOperator()).isAll(),
        children,
        List.of());
  }

  private LogicalPlan values(SqlCall values) {
    List<Expression> cells = new ArrayList<>();
    int width = cellsOf(values.operand(0)).size();
    for (SqlNode row : values.getOperandList()) {
      List<SqlNode> nodes = cellsOf(row);
      if (nodes.size() == width) {
        nodes.forEach(cell -> cells.add(translation.expression(cell)));
      } else {
        Diagnostic mistake =
            ErrorClass.COLUMN_COUNT_MISMATCH.at(
                translation.origin(row), "VALUES", width, nodes.size());
        cells.addAll(Collections.nCopies(width, new Malformed(mistake)));
      }
    }
    List<Attribute> names = new ArrayList<>(width);
    UniqueNames unique = new UniqueNames();
    for (Expression cell : cells.subList(0, width)) {
      String name =
          cell instanceof UnresolvedAttribute column
              ? column.name()
              : SqlUtil.deriveAliasFromOrdinal(names.size());
      names.add(UnresolvedAttribute.of(unique.take(name)));
    }
    return new Values(translation.origin(values), width, cells, names);
  }

  /** The fields of a row constructor, or else the one value. */
  static List<SqlNode> cellsOf(SqlNode row) {
    return row.getKind() == SqlKind.ROW ? ((SqlCall) row).getOperandList() : List.of(row);
  }
}
