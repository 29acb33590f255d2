package dev.aragonite.calcite;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeepStatementsTest {
  private static final String NESTED =
      "select " + "abs(".repeat(900) + "a" + ")".repeat(900) + " from t";

  private final Set<String> threads = ConcurrentHashMap.newKeySet();
  private final QueryConverter.Builder watched =
      Fixtures.converter().toBuilder()
          .listener(
              (batch, rule, before, after, nanos) -> threads.add(Thread.currentThread().getName()));

  private static <T> T onStack(int kilobytes, Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "caller", kilobytes << 10).start();
    return task.get();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a@ + a - 1@ from t", "select name@ || name@ from emp",
            "select a from t where a = 0@ or b = 1 and a = 2@",
        "select a from t@ union select a from u@", "select case@ when a = 1 then 2@ end from t",
            "select a from t where a in (0@, 1@)"
      })
  void flatInputIsAnalysedOnASmallStack(String form) throws Exception {
    String[] parts = form.split("@", -1);
    SqlNode statement = Fixtures.parse(parts[0] + parts[1].repeat(3_000) + parts[2]);
    assertThat(
        onStack(256, () -> watched.build().analyze(statement).rowType().getFieldCount()), is(1));
    assertThat(threads, contains("caller"));
  }

  @Test
  void longChainsAreConvertedOnAnOrdinaryStack() throws Exception {
    String ctes =
        IntStream.range(0, 1_000)
            .mapToObj(i -> ", q" + (i + 1) + " as (select a from q" + i + ")")
            .collect(Collectors.joining());
    String joins =
        IntStream.range(0, 300).mapToObj(i -> " cross join u u" + i).collect(Collectors.joining());
    for (SqlNode statement :
        Stream.of(
                "select a" + " + a".repeat(3_000) + " from t",
                "with q0 as (select a from t)" + ctes + " select a from q1000",
                "select t.a from t" + joins)
            .map(Fixtures::parse)
            .toList()) {
      assertThat(
          onStack(1024, () -> watched.build().convert(statement, Fixtures.cluster()).fields.size()),
          is(1));
    }
    assertThat(threads, contains("caller"));
  }

  @Test
  void whatIsTooDeepIsRefusedAndNotTriedElsewhere() throws Exception {
    SqlNode statement = Fixtures.parse(NESTED);
    Fixtures.analyze("select abs(a) from t");
    AnalysisException refusal =
        onStack(
            160,
            () -> assertThrows(AnalysisException.class, () -> watched.build().analyze(statement)));
    assertThat(refusal.diagnostics().get(0).errorClass(), is(ErrorClass.LIMIT_EXCEEDED));
    assertThat(Set.of("caller").containsAll(threads), is(true));
  }

  @Test
  void aHostMayGiveAnExecutorWithALargerStack() throws Exception {
    SqlNode statement = Fixtures.parse(NESTED);
    QueryConverter converter =
        watched.executor(task -> new Thread(null, task, "deep", 64 << 20).start()).build();
    assertThat(
        onStack(160, () -> converter.convert(statement, Fixtures.cluster()).fields.size()), is(1));
    assertThat(threads, contains("deep"));
  }
}
