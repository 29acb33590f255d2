package dev.aragonite.plan;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.AttributeSet;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An operator of a query, from the translator's unresolved form to the analyzer's resolved one. */
@API(status = API.Status.STABLE)
public abstract class LogicalPlan extends QueryPlan<LogicalPlan> {
  /** What an operator has to be rid of, unless it is the one that computes such things. */
  private static final long PENDING =
      NodeKind.mask(
          NodeKind.UNRESOLVED,
          NodeKind.UNTYPED_PARAMETER,
          NodeKind.MISTYPED_CONDITION,
          NodeKind.AGGREGATE_CALL,
          NodeKind.WINDOW_CALL,
          NodeKind.GENERATOR,
          NodeKind.GROUPING_CONSTRUCT);

  private static final byte UNKNOWN = 0;
  private static final byte UNRESOLVED = 1;
  private static final byte RESOLVED = 2;

  // Each is derived from the immutable fields on first use; a race only derives it twice.
  private byte resolution;
  private @Nullable List<Attribute> output;
  private @Nullable Scope scope;
  private @Nullable String digest;
  private @Nullable ColumnPositions positions;

  protected LogicalPlan(
      Origin origin,
      List<? extends Expression> expressions,
      List<LogicalPlan> children,
      long ownKinds) {
    super(origin, expressions, children, ownKinds);
  }

  protected abstract List<Attribute> deriveOutput();

  @Override
  public final List<Attribute> output() {
    List<Attribute> columns = output;
    if (columns == null) {
      columns = deriveOutput();
      output = columns;
    }
    return columns;
  }

  /** Where the column is in the output, or -1. */
  public int positionOf(ExprId id) {
    ColumnPositions index = positions;
    if (index == null) {
      index = new ColumnPositions(output());
      positions = index;
    }
    return index.find(id);
  }

  /** Whether no rule has work left on this operator or below it. */
  public final boolean resolved() {
    return resolution == UNKNOWN ? deriveResolved() : resolution == RESOLVED;
  }

  private boolean deriveResolved() {
    long pending = localKinds() & PENDING;
    boolean done =
        (pending == 0 || (pending & ~computedKinds()) == 0)
            && childrenResolved()
            && isComplete()
            && !(holds(NodeKind.BOUND_COLUMN) && hasMissingInput());
    resolution = done ? RESOLVED : UNRESOLVED;
    return done;
  }

  public final boolean childrenResolved() {
    List<LogicalPlan> children = children();
    for (int i = 0; i < children.size(); i++) {
      if (!children.get(i).resolved()) {
        return false;
      }
    }
    return true;
  }

  public final boolean expressionsResolved() {
    return !holds(NodeKind.UNRESOLVED);
  }

  /** The bits of the calls, such as aggregates, that this operator is the place for. */
  public long computedKinds() {
    return 0;
  }

  /** Whether the operator is finished, given that its children and expressions are resolved. */
  protected boolean isComplete() {
    return true;
  }

  /** What an error message calls the place of this operator's expressions. */
  public String clauseName() {
    return nodeName().toUpperCase(Locale.ROOT);
  }

  /** The names that an operator above this one sees. */
  public final Scope scope() {
    Scope names = scope;
    if (names == null) {
      names = deriveScope();
      scope = names;
    }
    return names;
  }

  protected Scope deriveScope() {
    return Scope.of(List.of(), output());
  }

  /** The names that this operator's own expressions see. */
  public Scope inputScope() {
    Scope names = Scope.EMPTY;
    for (int i = 0; i < children().size(); i++) {
      names = names.plus(children().get(i).scope());
    }
    return names;
  }

  /**
   * The surroundings in which a child is resolved, or null if it is not to be entered yet.
   *
   * @param children the children, those before this one as far resolved as they are now
   */
  public <S extends Surroundings<S>> @Nullable S surroundingsOf(
      int child, List<LogicalPlan> children, S own) {
    if (child == 0 || !isLateral()) {
      return own;
    }
    Scope names = Scope.EMPTY;
    for (int i = 0; i < child; i++) {
      if (!children.get(i).resolved()) {
        return null;
      }
      names = names.plus(children.get(i).scope());
    }
    return own.inside(names, true);
  }

  /** Whether a child may read the columns of those before it, as outer references. */
  public boolean isLateral() {
    return false;
  }

  /** Whether the rules of the Resolution batch may be offered this operator. */
  public boolean isReady() {
    return childrenResolved();
  }

  /** The aggregate of this operator's own SELECT, if it comes after one. */
  public @Nullable Aggregate aggregateBelow() {
    return null;
  }

  /** The aggregate of the SELECT that an operator directly above this one would be a part of. */
  protected @Nullable Aggregate openAggregate() {
    return null;
  }

  /** Binds a name to this operator's output; throws if it is ambiguous or names no field. */
  public final Optional<Expression> resolve(List<String> parts, Resolver resolver, Types types) {
    return new NameBinder(resolver, types).bindOrThrow(parts, scope());
  }

  /** Binds a name to this operator's input. */
  public final Optional<Expression> resolveChildren(
      List<String> parts, Resolver resolver, Types types) {
    return new NameBinder(resolver, types).bindOrThrow(parts, inputScope());
  }

  /** Binds a dotted name, in which back-ticks protect dots, to this operator's output. */
  public final Optional<Expression> resolveQuoted(String name, Resolver resolver, Types types) {
    return resolve(UnresolvedAttribute.parse(name).parts(), resolver, types);
  }

  /** An estimate of the output's size: by default the product of the children's. */
  public Statistics statistics() {
    BigInteger size = BigInteger.ONE;
    for (LogicalPlan child : children()) {
      size = size.multiply(child.statistics().sizeInBytes());
    }
    return new Statistics(size);
  }

  /** Whether both plans are sure to give the same rows, whatever their ids and aliases. */
  public final boolean sameResult(LogicalPlan other) {
    return fingerprint().isPresent() && fingerprint().equals(other.fingerprint());
  }

  /**
   * A digest that is equal for exactly the plans that have the {@linkplain #sameResult same
   * result}. A plan that is unresolved, or may give other rows on each run, has none.
   */
  public final Optional<String> fingerprint() {
    if (!resolved() || containsAny(NodeKind.mask(NodeKind.NONDETERMINISTIC, NodeKind.ERROR))) {
      return Optional.empty();
    }
    return Optional.of(digest());
  }

  final String digest() {
    String known = digest;
    if (known == null) {
      known = CanonicalForm.digest(this);
      digest = known;
    }
    return known;
  }

  /**
   * The output columns that are neither a child's nor an alias, each with the expressions that it
   * is made from. Unless an operator knows better, that is all of its expressions.
   */
  public Map<Attribute, List<Expression>> generatedColumns() {
    Set<ExprId> aliases = new HashSet<>();
    for (Expression expression : expressions()) {
      if (expression instanceof Alias alias) {
        aliases.add(alias.exprId());
      }
    }
    Map<Attribute, List<Expression>> columns = new LinkedHashMap<>();
    for (Attribute column : output()) {
      if (!aliases.contains(column.exprId()) && !hasInput(column.exprId())) {
        columns.put(column, expressions());
      }
    }
    return columns;
  }

  /** Whether a child gives the column. */
  public final boolean hasInput(ExprId id) {
    List<LogicalPlan> children = children();
    for (int i = children.size() - 1; i >= 0; i--) {
      if (children.get(i).positionOf(id) >= 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public final AttributeSet missingInput() {
    return hasMissingInput() ? references().minus(inputSet()) : AttributeSet.of(List.of());
  }

  public final boolean hasMissingInput() {
    return lacksInput(expressions());
  }

  /** Loops over first operands, since a long chain such as a sum nests in them. */
  private boolean lacksInput(List<Expression> expressions) {
    for (List<Expression> row = expressions; !row.isEmpty(); ) {
      List<Expression> below = List.of();
      for (int i = 0; i < row.size(); i++) {
        Expression next = row.get(i);
        if (next instanceof AttributeReference column) {
          if (!hasInput(column.exprId())) {
            return true;
          }
        } else if (i == 0 && next.contains(NodeKind.ATTRIBUTE)) {
          below = next.children();
        } else if (next.contains(NodeKind.ATTRIBUTE) && lacksInput(next.children())) {
          return true;
        }
      }
      row = below;
    }
    return false;
  }

  @Override
  protected final String statePrefix() {
    if (!resolved()) {
      return "'";
    }
    return hasMissingInput() ? "!" : "";
  }

  /** The plans of this operator's subqueries. */
  @Override
  public List<LogicalPlan> innerTrees() {
    List<LogicalPlan> plans = new ArrayList<>();
    for (Expression expression : expressions()) {
      expression.foreach(
          NodeKind.SUBQUERY.bit(),
          node -> {
            if (node instanceof Subquery subquery) {
              plans.add(subquery.plan());
            }
          });
    }
    return plans;
  }

  /** Applies the function to the plan of each of this operator's subqueries. */
  public final LogicalPlan mapSubqueries(UnaryOperator<LogicalPlan> function) {
    return !holds(NodeKind.SUBQUERY)
        ? this
        : transformExpressionsUp(
            NodeKind.SUBQUERY,
            node ->
                node instanceof Subquery subquery
                    ? subquery.withPlan(function.apply(subquery.plan()))
                    : node);
  }

  /** Applies the rule bottom-up, inside subqueries too, to the subtrees that hold the kind. */
  public final LogicalPlan transformUpWithSubqueries(
      NodeKind kind, UnaryOperator<LogicalPlan> rule) {
    return transformUp(
        kind.bit(),
        operator ->
            rule.apply(operator.mapSubqueries(plan -> plan.transformUpWithSubqueries(kind, rule))));
  }

  /** Whether this clause, below a select list, may name that list's items. */
  protected boolean namesSelectItems() {
    return false;
  }
}
