package dev.aragonite.tree;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.sameInstance;

import dev.aragonite.tree.TreeNodeTest.Node;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 200)
class TreeLawsProperties {
  @Provide
  Arbitrary<Node> trees() {
    return trees(4);
  }

  private static Arbitrary<Node> trees(int depth) {
    Arbitrary<String> labels = Arbitraries.of("a", "b", "*c");
    return depth == 0
        ? labels.map(Node::new)
        : labels.flatMap(
            label ->
                trees(depth - 1)
                    .list()
                    .ofMaxSize(3)
                    .map(children -> new Node(Origin.NONE, label, children)));
  }

  private static UnaryOperator<Node> relabel(String from, String to) {
    return node -> node.label.equals(from) ? new Node(Origin.NONE, to, node.children()) : node;
  }

  @Property(seed = "1")
  void identityKeepsTheInstance(@ForAll("trees") Node tree) {
    assertThat(tree.transformUp(node -> node).transformDown(node -> node), sameInstance(tree));
  }

  @Property(seed = "2")
  void bothOrdersAgreeOnALocalRewrite(@ForAll("trees") Node tree) {
    assertThat(tree.transformUp(relabel("a", "x")), is(tree.transformDown(relabel("a", "x"))));
  }

  @Property(seed = "3")
  void transformsCompose(@ForAll("trees") Node tree) {
    assertThat(
        tree.transformUp(relabel("a", "b")).transformUp(relabel("b", "x")),
        is(tree.transformUp(node -> relabel("b", "x").apply(relabel("a", "b").apply(node)))));
  }

  @Property(seed = "4")
  void pruningMissesNothing(@ForAll("trees") Node tree) {
    assertThat(
        tree.transformUp(NodeKind.STAR.bit(), relabel("*c", "x")),
        is(tree.transformUp(relabel("*c", "x"))));
  }

  @Property(seed = "5")
  void aRewriteAndItsInverseGiveAnEqualTree(@ForAll("trees") Node tree) {
    Node back = tree.transformUp(relabel("a", "x")).transformDown(relabel("x", "a"));
    assertThat(back, is(tree));
    assertThat(back.hashCode(), is(tree.hashCode()));
  }

  @Property(seed = "6")
  void eachNodeIsPrintedOnce(@ForAll("trees") Node tree) {
    assertThat(tree.treeString().lines().count(), is((long) tree.map(node -> node).size()));
  }
}
