package dev.aragonite.plan;

import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A query inside an expression. Its children are the operands that it is compared with, and then
 * one argument for each {@link OuterReference} in its plan. Arguments are ordinary expressions of
 * the operator that holds the subquery, so rules can group, move and rebind them without entering
 * it.
 */
@API(status = API.Status.STABLE)
public final class Subquery extends Expression {
  /** What is made of the rows. */
  public enum Form {
    SCALAR,
    EXISTS,
    UNIQUE,
    IN,
    /** {@code operand comparison SOME (query)}; ALL is the negation of one. */
    SOME,
    ARRAY,
    MAP,
    MULTISET,
    CURSOR
  }

  /** The plan and all that goes with it, compared by what it computes. */
  private static final class Query {
    final Form form;
    final SqlKind comparison;
    final LogicalPlan plan;
    final @Nullable List<ExprId> parameters;
    private @Nullable String text;

    Query(Form form, SqlKind comparison, LogicalPlan plan, @Nullable List<ExprId> parameters) {
      this.form = form;
      this.comparison = comparison;
      this.plan = plan;
      this.parameters = parameters;
    }

    private String text() {
      String known = text;
      if (known == null) {
        known =
            form
                + " "
                + comparison
                + "\n"
                + CanonicalForm.of(plan, parameters == null ? List.of() : parameters);
        text = known;
      }
      return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other || (other instanceof Query that && text().equals(that.text()));
    }

    @Override
    public int hashCode() {
      return text().hashCode();
    }
  }

  private final Query query;
  private final int operandCount;
  private final @Nullable RelDataType type;

  public Subquery(Origin origin, Form form, List<Expression> operands, LogicalPlan plan) {
    this(origin, form, SqlKind.EQUALS, operands, plan);
  }

  public Subquery(
      Origin origin, Form form, SqlKind comparison, List<Expression> operands, LogicalPlan plan) {
    this(origin, new Query(form, comparison, plan, null), operands, operands.size(), null);
  }

  private Subquery(
      Origin origin,
      Query query,
      List<Expression> children,
      int operandCount,
      @Nullable RelDataType type) {
    super(
        origin,
        children,
        NodeKind.SUBQUERY.bit()
            | (type == null ? unresolved(NodeKind.UNRESOLVED_SUBQUERY) : 0)
            | (query.plan.kinds() & NodeKind.NONDETERMINISTIC.bit()),
        type);
    this.query = query;
    this.operandCount = operandCount;
    this.type = type;
  }

  /** The kinds in the plans of the expressions' subqueries. */
  static long kindsInside(List<Expression> expressions) {
    long kinds = 0;
    for (int i = 0; i < expressions.size(); i++) {
      Expression expression = expressions.get(i);
      if (expression.contains(NodeKind.SUBQUERY)) {
        kinds |= expression instanceof Subquery subquery ? subquery.plan().kinds() : 0;
        kinds |= kindsInside(expression.children());
      }
    }
    return kinds;
  }

  public Form form() {
    return query.form;
  }

  public SqlKind comparison() {
    return query.comparison;
  }

  public LogicalPlan plan() {
    return query.plan;
  }

  public List<Expression> operands() {
    return children().subList(0, operandCount);
  }

  /** Whether the plan has been analysed, and its outer references given their arguments. */
  public boolean isBound() {
    return query.parameters != null;
  }

  /** The ids of the plan's outer references, in the order of their {@link #outerValues}. */
  public List<ExprId> parameters() {
    return query.parameters == null ? List.of() : query.parameters;
  }

  public List<Expression> outerValues() {
    return children().subList(operandCount, children().size());
  }

  public Subquery withPlan(LogicalPlan plan) {
    return plan == plan()
        ? this
        : new Subquery(
            origin(),
            new Query(form(), comparison(), plan, query.parameters),
            children(),
            operandCount,
            type);
  }

  public Subquery bound(LogicalPlan plan, List<ExprId> parameters, List<Expression> outerValues) {
    return new Subquery(
        origin(),
        new Query(form(), comparison(), plan, parameters),
        Nodes.concat(operands(), outerValues),
        operandCount,
        null);
  }

  public Subquery typed(List<Expression> operands, RelDataType newType) {
    return new Subquery(
        origin(), query, Nodes.concat(operands, outerValues()), operands.size(), newType);
  }

  public boolean isTyped() {
    return type != null;
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new Subquery(
        origin(), query, newChildren, operandCount, keepsChildTypes(newChildren) ? type : null);
  }

  @Override
  protected List<?> arguments() {
    return List.of(form(), comparison(), plan(), parameters());
  }

  @Override
  protected Object semanticArguments() {
    return query;
  }

  private static @Nullable ExprId idOf(Expression value) {
    if (value instanceof OuterReference outer) {
      return outer.exprId();
    }
    return value instanceof AttributeReference column ? column.exprId() : null;
  }

  @Override
  public void print(TreePrinter out) {
    if (operandCount > 0) {
      out.add("(")
          .join(operands(), ", ")
          .add(") ")
          .add(form() == Form.SOME ? comparison().sql + " " : "");
    }
    out.add(form()).add("(subquery");
    for (int i = 0; i < parameters().size() && out.style() != TreePrinter.Style.PRETTY; i++) {
      Expression value = outerValues().get(i);
      out.add(i == 0 ? " of " : ", ");
      if (!parameters().get(i).equals(idOf(value))) {
        out.id(parameters().get(i)).add(" = ");
      }
      out.add(value);
    }
    out.add(")");
  }
}
