package dev.aragonite.database.sql;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Writes aggregate functions, over a group or over a window. */
final class AggregateWriter {
  private final Writing writing;
  private final Dialect dialect;
  private final ExpressionWriter values;

  AggregateWriter(Writing writing, ExpressionWriter values) {
    this.writing = writing;
    this.dialect = writing.dialect;
    this.values = values;
  }

  Term grouped(AggregateCall call, RelNode input) {
    if (call.distinctKeys != null
        || !call.rexList.isEmpty()
        || !call.collation.getKeys().isEmpty()) {
      throw new Unsendable(call.getAggregation() + " with a WITHIN clause");
    }
    List<RexNode> operands =
        Lists.transform(call.getArgList(), i -> RexInputRef.of(i, input.getRowType()));
    List<Term> terms = operands.stream().map(values::term).toList();
    List<String> texts = new ArrayList<>(Lists.transform(terms, Term::sql));
    if (texts.isEmpty()) {
      texts.add(call.hasFilter() ? "1" : "*");
    }
    if (call.hasFilter()) {
      // Each function that the tables list skips NULLs.
      dialect.require("CASE");
      String test = values.condition(RexInputRef.of(call.filterArg, input.getRowType()));
      texts.set(0, "CASE WHEN " + test + " THEN " + texts.get(0) + " END");
    }
    Digits digits = digits(call.getAggregation(), terms, call.getType());
    if (call.getAggregation().getKind() == SqlKind.GROUPING) {
      return new Term(
          dialect.write("GROUPING", String.join(", ", texts)), Term.Shape.COLUMN, Digits.TYPED);
    }
    String sql =
        new Call(operands, texts, call.isDistinct() ? "DISTINCT " : "", "")
            .write(call.getAggregation(), call.getType(), digits);
    return new Term(sql, Term.Shape.COLUMN, digits);
  }

  Term windowed(RexOver over) {
    dialect.require("OVER");
    if (over.isDistinct() || over.ignoreNulls()) {
      throw new Unsendable("DISTINCT or IGNORE NULLS over a window");
    }
    List<Term> terms = over.getOperands().stream().map(values::term).toList();
    List<String> texts = terms.isEmpty() ? List.of("*") : Lists.transform(terms, Term::sql);
    Digits digits = digits(over.getAggOperator(), terms, over.getType());
    String sql =
        new Call(over.getOperands(), texts, "", " OVER (" + window(over).strip() + ")")
            .write(over.getAggOperator(), over.getType(), digits);
    return new Term(sql, Term.Shape.FIXED, digits);
  }

  private static Digits digits(SqlAggFunction function, List<Term> operands, RelDataType type) {
    boolean divides =
        SqlKind.AVG_AGG_FUNCTIONS.contains(function.getKind()) && SqlTypeUtil.isDecimal(type);
    return ExpressionWriter.computed("", operands, type)
        .digits()
        .or(divides ? Digits.QUOTIENT : Digits.TYPED);
  }

  private String window(RexOver over) {
    RexWindow window = over.getWindow();
    StringBuilder sql = new StringBuilder();
    if (!window.partitionKeys.isEmpty()) {
      sql.append("PARTITION BY ")
          .append(String.join(", ", Lists.transform(window.partitionKeys, key -> key(key).sql())));
    }
    List<Select.SortKey> order = new ArrayList<>();
    for (RexFieldCollation key : window.orderKeys) {
      RelFieldCollation direction =
          new RelFieldCollation(0, key.getDirection(), key.getNullDirection());
      order.add(new Select.SortKey(key(key.left), direction, key.left.getType().isNullable()));
    }
    if (!order.isEmpty()) {
      sql.append(" ORDER BY ").append(Select.keys(order, dialect));
    }
    boolean excludes = window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER;
    boolean whole =
        order.isEmpty()
            && !excludes
            && (!window.isRows()
                || (window.getLowerBound().isUnbounded() && window.getUpperBound().isUnbounded()));
    if (over.getAggOperator().allowsFraming() && !whole) {
      sql.append(window.isRows() ? " ROWS BETWEEN " : " RANGE BETWEEN ")
          .append(bound(window.getLowerBound(), window))
          .append(" AND ")
          .append(bound(window.getUpperBound(), window));
      if (excludes) {
        sql.append(' ').append(dialect.write("EXCLUDE", window.getExclude().toString()));
      }
    }
    return sql.toString();
  }

  private Term key(RexNode value) {
    Term term = values.term(value);
    if (term.shape() == Term.Shape.CONSTANT) {
      throw new Unsendable("a constant key of a window");
    }
    return term;
  }

  private String bound(RexWindowBound bound, RexWindow window) {
    RexNode offset = bound.getOffset();
    if (offset == null) {
      return bound.toString();
    } else if (!(offset instanceof RexLiteral)
        || !(SqlTypeUtil.isIntType(offset.getType()) || SqlTypeUtil.isInterval(offset.getType()))) {
      throw new Unsendable("a frame whose bounds are not whole numbers or intervals");
    } else if (!window.isRows()) {
      dialect.require("RANGE with an offset");
    }
    return values.besideOpaque(offset).sql() + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
  }

  /** The parts of a call that a form puts together: operands, then #8 and #9. */
  private final class Call {
    private static final int SLOTS_FOR_OPERANDS = 7;

    private final List<RexNode> operands;
    private final List<String> slots;

    Call(List<RexNode> operands, List<String> texts, String distinct, String window) {
      this.operands = operands;
      this.slots = new ArrayList<>(texts);
      while (slots.size() < SLOTS_FOR_OPERANDS) {
        slots.add("");
      }
      slots.addAll(List.of(distinct, window));
    }

    String write(SqlAggFunction function, RelDataType type, Digits digits) {
      String name = ExpressionWriter.nameOf(function);
      if (!name.equals("AVG")
          || !SqlTypeUtil.isExactNumeric(type)
          || digits == Digits.UNCONSTRAINED) {
        return write(name, Kinds.of(type));
      }
      // Each database gives a mean a scale of its own. Without rows, the sum is NULL.
      String count = "NULLIF(" + write("COUNT", Set.of()) + ", 0)";
      int places = operands.get(0).getType().getScale();
      return new Arithmetic(writing)
          .quotient(write("SUM", Kinds.of(type)), count, places, type, digits);
    }

    private String write(String name, Set<String> result) {
      return dialect.write(name, ExpressionWriter.kinds(operands), result, slots);
    }
  }
}
