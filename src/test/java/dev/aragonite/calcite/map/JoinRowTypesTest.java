package dev.aragonite.calcite.map;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.testing.Fixtures;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

class JoinRowTypesTest {
  private final QueryConverter converter = Fixtures.converter();

  @Test
  void aKeptRowTypeIsTheOneThatCalciteDerives() {
    for (String kind : List.of("inner", "left", "right", "full", "inner", "left", "full")) {
      String sql = "select 1 from emp a " + kind + " join emp b on true cross join dept";
      RelNode top = converter.convert(Fixtures.parse(sql), Fixtures.cluster()).rel.getInput(0);
      RelNode inner = top.getInput(0);
      RelNode derived = inner.copy(inner.getTraitSet(), inner.getInputs());
      assertThat(kind, inner.getRowType(), is(derived.getRowType()));
    }
  }
}
