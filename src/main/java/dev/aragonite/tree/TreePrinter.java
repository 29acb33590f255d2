package dev.aragonite.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Builds the text of nodes and trees, renumbering ids so that the text is the same on each run. */
@API(status = API.Status.STABLE)
public final class TreePrinter {
  /** How much a node says of itself. */
  public enum Style {
    /** Names with their ids, and a mark on what is unresolved. */
    PLAN,
    /** Close to the SQL that a user would write: names without ids. */
    PRETTY,
    /** All that decides a result and nothing else: ids and types without names. */
    CANONICAL
  }

  private final Style style;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private StringBuilder text = new StringBuilder();
  private int lastNumber;

  public TreePrinter(Style style) {
    this.style = style;
  }

  public Style style() {
    return style;
  }

  /** Appends a node, a list in brackets, or any other value's own text. */
  public TreePrinter add(@Nullable Object value) {
    if (value instanceof TreeNode<?> node) {
      node.print(this);
    } else if (value instanceof List<?> list) {
      add("[").join(list, ", ").add("]");
    } else {
      text.append(value);
    }
    return this;
  }

  public TreePrinter join(List<?> values, String separator) {
    for (int i = 0; i < values.size(); i++) {
      add(i == 0 ? "" : separator).add(values.get(i));
    }
    return this;
  }

  /** Appends a name that does not bear on the result, such as an alias. */
  public TreePrinter name(String name) {
    return style == Style.CANONICAL ? this : add(name);
  }

  /** Appends the number that this printer has given to the id. */
  public TreePrinter id(Object id) {
    return style == Style.PRETTY ? this : add("#" + numberOf(id));
  }

  /** Prints one id as another from here on. */
  public void unify(Object id, Object sameAs) {
    numbers.put(id, numberOf(sameAs));
  }

  private int numberOf(Object id) {
    return numbers.computeIfAbsent(id, unused -> ++lastNumber);
  }

  /** The text of one node, without its children unless it prints them itself. */
  public String line(TreeNode<?> node) {
    text = new StringBuilder();
    return add(node).toString();
  }

  /** The text of a tree. Inner trees hang from {@code :-} and children from {@code +-}. */
  public String tree(TreeNode<?> root) {
    return tree(root, node -> false);
  }

  /** The text of a tree, without what is below the nodes that pass the test. */
  public String tree(TreeNode<?> root, Predicate<TreeNode<?>> collapsed) {
    List<String> lines = new ArrayList<>();
    addLines(root, "", "", collapsed, lines);
    return String.join("\n", lines) + "\n";
  }

  /** Children are printed first, so that ids are numbered where they are defined. */
  private void addLines(
      TreeNode<?> node,
      String firstIndent,
      String indent,
      Predicate<TreeNode<?>> collapsed,
      List<String> lines) {
    if (collapsed.test(node)) {
      lines.add(firstIndent + line(node));
      return;
    }
    int position = lines.size();
    lines.add("");
    List<? extends TreeNode<?>> children = node.children();
    List<? extends TreeNode<?>> inner = node.innerTrees();
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1 && inner.isEmpty();
      addLines(children.get(i), indent + "+- ", indent + (last ? "   " : "|  "), collapsed, lines);
    }
    for (int i = 0; i < inner.size(); i++) {
      boolean last = i == inner.size() - 1;
      addLines(inner.get(i), indent + ":- ", indent + (last ? "   " : ":  "), collapsed, lines);
    }
    lines.set(position, firstIndent + line(node));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
