package dev.aragonite.database.sql;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.map.ImplicitCasts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/** Writes expressions over one row. */
final class ExpressionWriter {
  private final Writing writing;
  private final Dialect dialect;
  private final QueryWriter queries;
  private final List<Term> row;
  private final Scalars scalars;

  ExpressionWriter(Writing writing, QueryWriter queries, List<Term> row) {
    this.writing = writing;
    this.dialect = writing.dialect;
    this.queries = queries;
    this.row = row;
    this.scalars = new Scalars(writing);
  }

  /** The name under which a dialect lists an operator; a user's own may share a standard name. */
  static String nameOf(SqlOperator operator) {
    if (!operator.getClass().getName().startsWith("org.apache.calcite.")
        || (operator instanceof SqlFunction function
            && function.getFunctionType().isUserDefined())) {
      throw new Unsendable("the Java function " + operator.getName());
    }
    return operator.getName();
  }

  /** A value made from others. */
  static Term computed(String sql, List<Term> parts, RelDataType type) {
    Term.Shape shape = Term.Shape.CONSTANT;
    Digits digits = Digits.TYPED;
    for (Term part : parts) {
      if (part.shape() != Term.Shape.CONSTANT && shape != Term.Shape.FIXED) {
        shape = part.shape() == Term.Shape.FIXED ? Term.Shape.FIXED : Term.Shape.COMPUTED;
      }
      digits = digits.or(part.digits());
    }
    return new Term(
        Writing.bounded(sql), shape, SqlTypeUtil.isDecimal(type) ? digits : Digits.TYPED);
  }

  /** Some databases have no truth values, but only tests. */
  String condition(RexNode test) {
    Term term = term(test);
    return test instanceof RexInputRef ? dialect.write("TRUTH", term.sql()) : term.sql();
  }

  Term term(RexNode value) {
    if (value instanceof RexInputRef column) {
      return row.get(column.getIndex());
    } else if (value instanceof RexLiteral literal) {
      return new Term(scalars.literal(literal), Term.Shape.CONSTANT, Digits.TYPED);
    } else if (value instanceof RexDynamicParam parameter) {
      return new Term(scalars.parameter(parameter), Term.Shape.CONSTANT, Digits.TYPED);
    } else if (value instanceof RexFieldAccess access
        && access.getReferenceExpr() instanceof RexCorrelVariable variable
        && writing.outerRows.get(variable.id) != null) {
      Term outer = writing.outerRows.get(variable.id).get(access.getField().getIndex());
      return new Term(outer.sql(), Term.Shape.CONSTANT, outer.digits());
    } else if (value instanceof RexSubQuery subquery) {
      return subquery(subquery);
    } else if (value instanceof RexOver over) {
      return new AggregateWriter(writing, this).windowed(over);
    } else if (value instanceof RexCall call) {
      return call(call);
    }
    throw new Unsendable("a field of a row");
  }

  private Term call(RexCall call) {
    List<RexNode> operands = call.getOperands();
    if (call.isA(SqlKind.SEARCH)) {
      return term(RexUtil.expandSearch(writing.builder, null, call));
    } else if (call.isA(SqlKind.OR) && isList(operands)) {
      List<RexNode> items = Lists.transform(operands, test -> ((RexCall) test).operands.get(1));
      Term value = term(((RexCall) operands.get(0)).operands.get(0));
      String list = String.join(", ", Lists.transform(items, item -> term(item).sql()));
      return computed("(" + value.sql() + " IN (" + list + "))", List.of(value), call.getType());
    }
    boolean opaque = kinds(operands).stream().anyMatch(kinds -> kinds.contains("opaque"));
    List<Term> terms = operands.stream().map(opaque ? this::besideOpaque : this::term).toList();
    List<String> texts = Lists.transform(terms, Term::sql);
    String name = nameOf(call.getOperator());
    if (call.isA(SqlKind.CAST) && terms.size() == 1) {
      return scalars.cast(terms.get(0), call);
    }
    String sql =
        switch (call.getKind()) {
          case AND, OR -> "(" + String.join(" " + name + " ", texts) + ")";
          case CASE -> choice(texts);
          default ->
              Arithmetic.takes(call)
                  ? new Arithmetic(writing).write(call, terms)
                  : dialect.write(name, kinds(operands), Kinds.of(call.getType()), texts);
        };
    Term term = computed(sql, terms, call.getType());
    if (name.equals("/") && SqlTypeUtil.isDecimal(call.getType())) {
      term = new Term(sql, term.shape(), term.digits().or(Digits.QUOTIENT));
    }
    return call.getOperator().isDeterministic() && !name.startsWith("RAND")
        ? term
        : new Term(sql, Term.Shape.FIXED, Digits.TYPED);
  }

  /** A value that meets one of a type that only the database knows. */
  Term besideOpaque(RexNode value) {
    return scalars.ownInterval(term(value), value);
  }

  static List<Set<String>> kinds(List<RexNode> operands) {
    return operands.stream().map(Kinds::of).toList();
  }

  /** Whether the tests all equate one value with literals. */
  private static boolean isList(List<RexNode> tests) {
    return tests.stream()
        .allMatch(
            test ->
                test.isA(SqlKind.EQUALS)
                    && ImplicitCasts.strip(((RexCall) test).operands.get(1)) instanceof RexLiteral
                    && ((RexCall) test)
                        .operands
                        .get(0)
                        .equals(((RexCall) tests.get(0)).operands.get(0)));
  }

  private String choice(List<String> operands) {
    dialect.require("CASE");
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < operands.size() - 1; i += 2) {
      sql.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
    }
    return sql.append(" ELSE ").append(Util.last(operands)).append(" END").toString();
  }

  private Term subquery(RexSubQuery subquery) {
    RelNode plan = subquery.rel;
    Select rows = queries.select(plan);
    // MariaDB takes no LIMIT directly under IN.
    rows = rows.limit.isEmpty() || subquery.operands.isEmpty() ? rows : queries.nested(rows, plan);
    List<String> texts = new ArrayList<>(List.of(rows.sql(dialect, false)));
    texts.add(String.join(", ", Lists.transform(subquery.operands, value -> term(value).sql())));
    String form = subquery.getKind().name();
    if (subquery.getOperator() instanceof SqlQuantifyOperator quantifier) {
      texts.add(quantifier.comparisonKind.sql);
    } else if (subquery.operands.size() > 1) {
      form = "IN with several columns";
    }
    Digits digits =
        subquery.isA(SqlKind.SCALAR_QUERY) ? rows.columns.get(0).digits() : Digits.TYPED;
    return new Term(dialect.write(form, texts.toArray(String[]::new)), Term.Shape.FIXED, digits);
  }
}
