package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Translates one statement or view. It leaves the parse tree as it is. */
public final class Translator implements Translation {
  /** Of operators, calls, joins and subqueries within one another. */
  public static final int MAX_DEPTH = 20_000;

  private final Types types;
  private final Origin.@Nullable ViewText view;
  private final ExpressionTranslator expressions;
  private final QueryTranslator queries;
  private final SubqueryTranslator subqueries;
  private final List<NodeTranslator> extensions;
  private final Function<SqlNode, @Nullable String> labels;
  private int depth;

  /**
   * Makes a translator.
   *
   * @param view the view whose text is translated, or null for a statement
   * @param labels the host's name for a select item that has none
   */
  public Translator(
      Types types,
      Origin.@Nullable ViewText view,
      List<NodeTranslator> extensions,
      Function<SqlNode, @Nullable String> labels) {
    this.labels = labels;
    this.extensions = extensions;
    this.types = types;
    this.view = view;
    this.expressions = new ExpressionTranslator(this);
    this.queries = new QueryTranslator(this, expressions);
    this.subqueries = new SubqueryTranslator(this);
  }

  /** Translates a query or a DML statement. */
  public LogicalPlan statement(SqlNode statement) {
    if (statement instanceof SqlCommand command) {
      return CommandTranslator.translate(command, this);
    } else if (!statement.isA(SqlKind.DML)) {
      return StreamTranslator.translate(statement, this);
    }
    LogicalPlan hosts = hostRelation(statement);
    return hosts != null ? hosts : new WriteTranslator(this).translate(statement);
  }

  /**
   * An error node that holds the mistake over what can be made of the operator, whose own mistakes
   * are then found too.
   */
  static LogicalPlan malformed(Diagnostic mistake, LogicalPlan rest) {
    return new Filter(mistake.origin(), new Malformed(mistake), rest);
  }

  /** An error node for an operator of which nothing can be made. */
  static LogicalPlan malformed(Diagnostic mistake) {
    return malformed(mistake, new ErrorPlan(mistake.origin(), List.of(), null));
  }

  @Override
  public Types types() {
    return types;
  }

  @Override
  public Origin origin(SqlNode node) {
    return Positions.origin(node.getParserPosition(), view);
  }

  @Override
  public LogicalPlan query(SqlNode query) {
    enter();
    LogicalPlan plan = hostRelation(query);
    plan = plan != null ? plan : queries.translate(query);
    leave();
    return plan;
  }

  @Override
  public LogicalPlan relation(SqlNode item) {
    return queries.fromItem(item);
  }

  /** What the host makes of a statement, a query or an item of FROM, if anything. */
  @Nullable LogicalPlan hostRelation(SqlNode node) {
    LogicalPlan plan = null;
    for (int i = 0; plan == null && i < extensions.size() && node instanceof SqlCall call; i++) {
      plan = extensions.get(i).relation(call, this);
    }
    return plan;
  }

  @Override
  public Expression expression(SqlNode expression) {
    return expressions.translate(expression);
  }

  @Override
  public @Nullable String label(SqlNode item) {
    return labels.apply(item);
  }

  @Override
  public SortOrder sortOrder(SqlNode key) {
    return expressions.sortOrder(key);
  }

  @Override
  public @Nullable Expression subquery(SqlNode expression) {
    if (!(expression instanceof SqlCall call)) {
      return null;
    }
    Expression translated = null;
    for (int i = 0; translated == null && i < extensions.size(); i++) {
      translated = extensions.get(i).expression(call, this);
    }
    return translated != null ? translated : subqueries.translate(call);
  }

  @Override
  public void enter() {
    if (++depth > MAX_DEPTH) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(Origin.NONE, "The nesting of the statement", MAX_DEPTH + " levels")
          .toException();
    }
  }

  @Override
  public void leave() {
    depth--;
  }
}
