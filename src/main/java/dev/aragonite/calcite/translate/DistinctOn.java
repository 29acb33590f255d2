package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Spells DISTINCT ON with a window.
 *
 * <pre>
 * SELECT DISTINCT ON (a) b FROM t ORDER BY a, c
 * SELECT * EXCEPT ($0, $1) FROM (SELECT b, a AS $0, c AS $1 FROM t)
 * QUALIFY row_number() OVER (PARTITION BY $0 ORDER BY $0, $1) = 1 ORDER BY $0, $1
 * </pre>
 */
final class DistinctOn {
  private final SqlSelect select;
  private final SqlParserPos at;
  private final List<SqlNode> items;
  private final List<SqlNode> hidden = new ArrayList<>();

  private DistinctOn(SqlSelect select) {
    this.select = select;
    this.at = select.getParserPosition();
    this.items = Util.skip(select.getSelectList());
  }

  /** The parser puts the keys before the select items. */
  static boolean isIn(SqlSelect select) {
    return !select.getSelectList().isEmpty()
        && Construct.of(select.getSelectList().get(0)) == Construct.DISTINCT_ON;
  }

  static LogicalPlan translate(
      SqlSelect select, @Nullable SqlOrderBy orderBy, Translation translation) {
    DistinctOn query = new DistinctOn(select);
    SqlNodeList keys = ((SqlCall) select.getSelectList().get(0)).operand(0);
    LogicalPlan plan = translation.query(query.spelt(keys, orderBy));
    SqlNode first =
        orderBy == null || orderBy.orderList.isEmpty()
            ? null
            : query.valueOf(bare(orderBy.orderList.get(0)));
    return first == null || keys.stream().anyMatch(key -> mayBeOne(query.valueOf(key), first))
        ? plan
        : Translator.malformed(
            ErrorClass.INVALID_GROUPING.at(
                translation.origin(keys), "ORDER BY must begin with the keys of DISTINCT ON"),
            plan);
  }

  private static boolean mayBeOne(SqlNode left, SqlNode right) {
    return !(left instanceof SqlIdentifier one && right instanceof SqlIdentifier other)
        || Util.last(one.names).equals(Util.last(other.names));
  }

  private SqlNode spelt(SqlNodeList keys, @Nullable SqlOrderBy orderBy) {
    SqlNodeList partition = columns(keys);
    SqlNodeList order = orderBy == null ? SqlNodeList.EMPTY : columns(orderBy.orderList);
    SqlSelect inner =
        new SqlSelect(
            at,
            null,
            SqlNodeList.of(at, Nodes.concat(items, hidden)),
            select.getFrom(),
            select.getWhere(),
            select.getGroup(),
            select.getHaving(),
            select.getWindowList(),
            null,
            null,
            null,
            null,
            null);
    SqlNode number =
        SqlStdOperatorTable.OVER.createCall(
            at,
            SqlStdOperatorTable.ROW_NUMBER.createCall(at),
            SqlWindow.create(
                null,
                null,
                partition,
                order.isEmpty() ? partition : order,
                SqlLiteral.createBoolean(false, at),
                null,
                null,
                null,
                at));
    List<SqlNode> names =
        hidden.stream().map(item -> ((SqlCall) item).<SqlNode>operand(1)).toList();
    SqlNode star =
        Construct.STAR_EXCEPT.call(at, SqlIdentifier.star(at), SqlNodeList.of(at, names));
    SqlNode isFirst =
        SqlStdOperatorTable.EQUALS.createCall(at, number, SqlLiteral.createExactNumeric("1", at));
    SqlSelect outer =
        new SqlSelect(
            at,
            null,
            SqlNodeList.of(star),
            inner,
            null,
            null,
            null,
            null,
            isFirst,
            null,
            null,
            null,
            null);
    return orderBy == null
        ? outer
        : new SqlOrderBy(orderBy.getParserPosition(), outer, order, orderBy.offset, orderBy.fetch);
  }

  private SqlNodeList columns(SqlNodeList keys) {
    return SqlNodeList.of(keys.getParserPosition(), keys.stream().map(this::column).toList());
  }

  private static boolean hasDirection(SqlNode key) {
    return key.isA(EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST));
  }

  private static SqlNode bare(SqlNode key) {
    return hasDirection(key) ? bare(((SqlCall) key).operand(0)) : key;
  }

  private SqlNode column(SqlNode key) {
    SqlParserPos position = key.getParserPosition();
    if (hasDirection(key)) {
      return ((SqlCall) key).getOperator().createCall(position, column(((SqlCall) key).operand(0)));
    }
    SqlIdentifier name = new SqlIdentifier("$" + hidden.size(), position);
    hidden.add(SqlStdOperatorTable.AS.createCall(position, valueOf(key), name));
    return name;
  }

  /** A key may be the position or the name of a select item. */
  private SqlNode valueOf(SqlNode key) {
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      if (key instanceof SqlNumericLiteral position) {
        if (item instanceof SqlIdentifier name && name.isStar()) {
          break;
        } else if (position.toValue().equals(Integer.toString(i + 1))) {
          return SqlUtil.stripAs(item);
        }
      } else if (key instanceof SqlIdentifier name
          && name.isSimple()
          && name.getSimple().equals(labelOf(item))) {
        return SqlUtil.stripAs(item);
      }
    }
    // A position that is not found here must not be taken for a constant.
    return key instanceof SqlNumericLiteral
        ? Construct.DISTINCT_ON.call(key.getParserPosition(), key)
        : key;
  }

  private static @Nullable String labelOf(SqlNode item) {
    return item instanceof SqlCall call && call.getOperator() instanceof SqlFunction function
        ? item.getKind() == SqlKind.CAST ? labelOf(call.operand(0)) : function.getName()
        : SqlValidatorUtil.alias(item);
  }
}
