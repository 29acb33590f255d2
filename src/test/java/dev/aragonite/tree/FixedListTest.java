package dev.aragonite.tree;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedListTest {
  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 40})
  void hasEachPartThatAnotherListHas(int size) {
    List<Integer> model = numbers(size);
    FixedList<Integer> list = FixedList.copyOf(model);
    for (int from = 0; from <= size; from++) {
      for (int to = from; to <= size; to++) {
        assertThat(list.subList(from, to), is(model.subList(from, to)));
        assertThat(Nodes.concat(list.subList(0, from), list.subList(from, to)), is(numbers(to)));
      }
    }
    assertThat(list.hashCode(), is(model.hashCode()));
    assertThrows(IndexOutOfBoundsException.class, () -> list.subList(0, size + 1));
  }

  @Test
  void isNotChangedThroughItsSourceOrItsArray() {
    List<String> source = new ArrayList<>(List.of("a", "b"));
    FixedList<String> list = FixedList.copyOf(source);
    source.set(0, "x");
    list.toArray()[1] = "y";
    assertThat(list, contains("a", "b"));
    assertThrows(UnsupportedOperationException.class, () -> list.set(0, "z"));
  }

  @Test
  void keepsItsIdentityUnlessAnElementChanges() {
    FixedList<String> list = FixedList.of("a", "b");
    assertThat(list.map(each -> each), sameInstance(list));
    assertThat(list.map(each -> each.equals("b") ? "c" : each), contains("a", "c"));
    assertThat(list, contains("a", "b"));
  }
}
