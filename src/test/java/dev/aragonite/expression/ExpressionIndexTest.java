package dev.aragonite.expression;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionIndexTest {
  private final Types types = new Types(new JavaTypeFactoryImpl());

  @ParameterizedTest
  @ValueSource(ints = {3, 100})
  void findsTheFirstOfTheExpressionsThatComputeTheSame(int count) {
    ExpressionIndex index = new ExpressionIndex();
    for (int i = 0; i < 2 * count; i++) {
      assertThat(index.add(Literal.of(i % count, types)), is(i));
    }
    for (int i = 0; i < count; i++) {
      assertThat(index.intern(Literal.of(i, types)), is(i));
    }
    assertThat(index.indexOf(Literal.of(count, types)), is(-1));
    assertThat(index.intern(Literal.of(count, types)), is(2 * count));
  }
}
