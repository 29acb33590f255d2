package dev.aragonite.tree;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TreeNodeTest {
  /** A labelled tree. */
  static final class Node extends TreeNode<Node> {
    final String label;

    Node(String label, Node... children) {
      this(Origin.NONE, label, List.of(children));
    }

    Node(Origin origin, String label, List<Node> children) {
      super(origin, children);
      this.label = label;
    }

    @Override
    public long kinds() {
      long own = label.startsWith("*") ? NodeKind.STAR.bit() : 0;
      return children().stream().mapToLong(Node::kinds).reduce(own, (left, right) -> left | right);
    }

    @Override
    protected List<?> arguments() {
      return List.of(label);
    }

    @Override
    protected Node rebuild(List<Node> newChildren) {
      return new Node(origin(), label, newChildren);
    }

    @Override
    public void print(TreePrinter out) {
      out.add(label);
    }
  }

  private final Node left = new Node("b", new Node("c"), new Node("*d"));
  private final Node right = new Node("e");
  private final Node tree = new Node("a", left, right);
  private final List<String> visited = new ArrayList<>();

  private Node visit(Node node) {
    visited.add(node.label);
    return node;
  }

  @Test
  void foreachGoesParentsFirst() {
    tree.foreach(this::visit);
    assertThat(visited, contains("a", "b", "c", "*d", "e"));
  }

  @Test
  void foreachUpGoesChildrenFirst() {
    tree.foreachUp(this::visit);
    assertThat(visited, contains("c", "*d", "b", "e", "a"));
  }

  @Test
  void findsTheFirstMatch() {
    assertThat(tree.find(node -> node.children().isEmpty()).orElseThrow().label, is("c"));
    assertThat(tree.find(node -> node.label.equals("z")), is(Optional.empty()));
    assertThat(
        tree.collectFirst(node -> node.children().stream().skip(1).findFirst()),
        is(Optional.of(right)));
  }

  @Test
  void mapsFlattensAndCollects() {
    assertThat(left.map(node -> node.label), contains("b", "c", "*d"));
    assertThat(
        left.flatMap(node -> List.of(node.label, "-")), contains("b", "-", "c", "-", "*d", "-"));
    assertThat(
        tree.collect(node -> node.children().stream().findFirst().map(first -> first.label)),
        contains("b", "c"));
  }

  @Test
  void transformsInBothOrders() {
    assertThat(tree.transform(this::visit), sameInstance(tree));
    assertThat(tree.transformUp(this::visit), sameInstance(tree));
    assertThat(String.join("", visited), is("abc*de" + "c*dbea"));
  }

  @Test
  void transformsOnlyTheChildren() {
    tree.transformChildrenDown(this::visit);
    tree.transformChildrenUp(this::visit);
    assertThat(String.join("", visited), is("bc*de" + "c*dbe"));
  }

  @Test
  void transformDownEntersTheReplacement() {
    tree.transformDown(node -> visit(node).label.equals("b") ? new Node("x", new Node("y")) : node);
    assertThat(visited, contains("a", "b", "y", "e"));
  }

  @Test
  void kindsPruneAWalk() {
    tree.transformUp(NodeKind.STAR.bit(), this::visit);
    assertThat(visited, contains("*d", "b", "a"));
  }

  @Test
  void whatIsLeftAloneKeepsItsIdentity() {
    Node changed = tree.transformUp(node -> node.label.equals("e") ? new Node("f") : node);
    assertThat(changed.children().get(0), sameInstance(left));
    assertThat(changed.children().get(1).label, is("f"));
    assertThat(tree.mapChildren(child -> child), sameInstance(tree));
    assertThat(tree.withNewChildren(List.of(left, right)), sameInstance(tree));
  }

  @Test
  void withNewChildrenKeepsTheArity() {
    assertThat(tree.withNewChildren(List.of(right, left)), is(new Node("a", right, left)));
    assertThrows(IllegalArgumentException.class, () -> tree.withNewChildren(List.of(left)));
  }

  @Test
  void aReplacementInheritsTheOriginUnlessItHasOne() {
    Node placed = new Node(new Origin(2, 3, 2, 9), "a", List.of());
    Origin own = new Origin(5, 1, 5, 2);
    assertThat(placed.transformUp(node -> new Node("b")).origin(), is(placed.origin()));
    assertThat(placed.transformDown(node -> new Node(own, "b", List.of())).origin(), is(own));
  }

  @Test
  void equalityIgnoresTheOrigin() {
    assertThat(tree.fastEquals(tree.withOrigin(new Origin(1, 1, 1, 1))), is(true));
    assertThat(tree.fastEquals(left), is(false));
  }

  @Test
  void printsATree() {
    assertThat(
        tree.treeString(),
        is(
            """
        a
        +- b
        |  +- c
        |  +- *d
        +- e
        """));
  }
}
