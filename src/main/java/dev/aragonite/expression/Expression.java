package dev.aragonite.expression;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreeNode;
import dev.aragonite.tree.TreePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A value computed from a row. It is resolved once its names are bound and it has a type. */
@API(status = API.Status.STABLE)
public abstract class Expression extends TreeNode<Expression> {
  private static final long VARYING =
      NodeKind.mask(
          NodeKind.UNRESOLVED,
          NodeKind.ATTRIBUTE,
          NodeKind.OUTER_REFERENCE,
          NodeKind.PARAMETER,
          NodeKind.AGGREGATE_CALL,
          NodeKind.WINDOW_CALL,
          NodeKind.GENERATOR,
          NodeKind.SUBQUERY,
          NodeKind.NONDETERMINISTIC,
          NodeKind.ERROR);

  private static final long ALIAS = NodeKind.ALIAS.bit();
  private static final long NESTED_ALIAS = NodeKind.NESTED_ALIAS.bit();
  private static final long UNRESOLVED = NodeKind.UNRESOLVED.bit();

  private final long kinds;
  private final @Nullable RelDataType type;
  private int semanticHash;

  /**
   * Makes an expression.
   *
   * @param ownKinds the {@link NodeKind} bits of this node, with {@code UNRESOLVED} among them as
   *     long as a rule has work to do on it
   */
  protected Expression(Origin origin, List<Expression> children, long ownKinds) {
    this(origin, children, ownKinds, null);
  }

  /** Makes an expression that is given its type, and so need not override {@link #dataType}. */
  protected Expression(
      Origin origin, List<Expression> children, long ownKinds, @Nullable RelDataType type) {
    super(origin, children);
    long below = 0;
    for (int i = 0; i < children().size(); i++) {
      below |= children().get(i).kinds;
    }
    this.kinds = ownKinds | below | ((below & ALIAS) != 0 ? NESTED_ALIAS : 0);
    this.type = type;
  }

  /** Makes a leaf, without a look at children. */
  Expression(Origin origin, long ownKinds, @Nullable RelDataType type) {
    super(origin, FixedList.of());
    this.kinds = ownKinds;
    this.type = type;
  }

  /** The bits of a node that waits for the rules that match the given kind. */
  protected static long unresolved(NodeKind kind) {
    return UNRESOLVED | kind.bit();
  }

  @Override
  public final long kinds() {
    return kinds;
  }

  /**
   * The type, nullability included.
   *
   * @throws IllegalStateException if the expression has none yet
   */
  public RelDataType dataType() {
    return type != null ? type : deriveType();
  }

  /** The type of an expression that was not given one. */
  protected RelDataType deriveType() {
    throw new IllegalStateException("'" + prettyString() + "' has no type yet");
  }

  /** The type that this expression was given, for one that passes on its value. */
  final @Nullable RelDataType givenType() {
    return type;
  }

  public final boolean nullable() {
    return dataType().isNullable();
  }

  public final boolean resolved() {
    return (kinds & UNRESOLVED) == 0;
  }

  public final boolean childrenResolved() {
    List<Expression> children = children();
    for (int i = 0; i < children.size(); i++) {
      if (!children.get(i).resolved()) {
        return false;
      }
    }
    return true;
  }

  /** Whether the same input always gives the same value. */
  public final boolean deterministic() {
    return !contains(NodeKind.NONDETERMINISTIC);
  }

  /** Whether the value can be computed before any row is read. */
  public final boolean foldable() {
    return !containsAny(VARYING);
  }

  /** The columns that this expression reads from its operator's input. */
  public final AttributeSet references() {
    List<Attribute> found = new ArrayList<>();
    foreachReference(found::add);
    return AttributeSet.of(found);
  }

  public final void foreachReference(Consumer<? super AttributeReference> action) {
    if (this instanceof AttributeReference attribute) {
      action.accept(attribute);
    } else if (contains(NodeKind.ATTRIBUTE)) {
      List<Expression> children = children();
      for (int i = 0; i < children.size(); i++) {
        children.get(i).foreachReference(action);
      }
    }
  }

  /** The value on a row, in the form that Calcite's runtime keeps it in. */
  public @Nullable Object eval(InputRow row) {
    throw new UnsupportedOperationException("'" + prettyString() + "' has no value on one row");
  }

  /** Whether both compute the same thing, however they spell and qualify their columns. */
  public final boolean semanticEquals(Expression other) {
    if (this == other) {
      return true;
    } else if (getClass() != other.getClass()
        || children().size() != other.children().size()
        || semanticHash() != other.semanticHash()
        || !semanticArguments().equals(other.semanticArguments())) {
      return false;
    }
    for (int i = 0; i < children().size(); i++) {
      if (!children().get(i).semanticEquals(other.children().get(i))) {
        return false;
      }
    }
    return true;
  }

  public final int semanticHash() {
    if (semanticHash == 0) {
      int hash = ownHash();
      for (int i = 0; i < children().size(); i++) {
        hash = hash * 31 + children().get(i).semanticHash();
      }
      semanticHash = hash;
    }
    return semanticHash;
  }

  /** A hash of the {@link #semanticArguments}, or of a part of them that is cheaper to come by. */
  protected int ownHash() {
    return semanticArguments().hashCode();
  }

  /** The part of {@link #arguments} that bears on the value. */
  protected Object semanticArguments() {
    return arguments();
  }

  /** Whether new children have the types that this node's own type was derived from. */
  protected final boolean keepsChildTypes(List<Expression> newChildren) {
    for (int i = 0; i < newChildren.size(); i++) {
      Expression before = children().get(i);
      Expression after = newChildren.get(i);
      if (before != after
          && !(before.resolved()
              && after.resolved()
              && before.dataType().equals(after.dataType()))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void print(TreePrinter out) {
    out.add(nodeName()).add("(").join(Nodes.concat(arguments(), children()), ", ").add(")");
  }

  /** The expression much as a user would write it. */
  public final String prettyString() {
    return new TreePrinter(TreePrinter.Style.PRETTY).line(this);
  }

  @Override
  public final String toString() {
    return new TreePrinter(TreePrinter.Style.PLAN).line(this);
  }
}
