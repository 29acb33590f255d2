package dev.aragonite.tree;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class NodeKindTest {
  @Test
  void noKindSharesTheBitOfAnExactOne() {
    for (NodeKind exact : EnumSet.range(NodeKind.UNRESOLVED, NodeKind.EXTENSION)) {
      NodeKind[] others = EnumSet.complementOf(EnumSet.of(exact)).toArray(NodeKind[]::new);
      assertThat(exact.name(), NodeKind.mask(others) & exact.ownBit(), is(0L));
    }
  }

  @Test
  void anyNumberOfGatesKeepToTheSpareBits() {
    for (int ordinal = 60; ordinal < 300; ordinal++) {
      assertThat(Long.numberOfTrailingZeros(NodeKind.bitAt(ordinal, 60)), is(60 + ordinal % 4));
    }
  }

  @Test
  void refusesTooManyExactKinds() {
    assertThrows(IllegalStateException.class, () -> NodeKind.bitAt(0, 64));
  }

  @Test
  void refusesAnExactTestOfAGate() {
    assertThrows(AssertionError.class, NodeKind.HINT::ownBit);
  }
}
