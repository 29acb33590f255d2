package dev.aragonite.dialect.function;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.notNullValue;

import dev.aragonite.dialect.spark.function.SparkFunctions;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A table's lines are read only when they are used, so this reads them all. */
class FunctionTableTest {
  static Stream<FunctionTable> tables() {
    return Stream.of(SparkFunctions.TABLE);
  }

  @ParameterizedTest
  @MethodSource("tables")
  void everyLineNamesWhatExists(FunctionTable table) {
    for (String name : table.names()) {
      for (Overload row : table.overloads(name)) {
        if (row.body() == null || row.body() instanceof Template.Implemented) {
          assertThat(name + " needs a result", row.result(), notNullValue());
        }
        check(row.body(), name, table);
      }
    }
  }

  private static void check(Template body, String name, FunctionTable table) {
    if (body instanceof Template.Implemented method) {
      assertThat(
          name,
          Stream.of(method.owner().getMethods()).map(Method::getName).toList(),
          hasItem(method.name()));
    } else if (body instanceof Template.Converted cast) {
      check(cast.value(), name, table);
    } else if (body instanceof Template.Applied call) {
      if (call.operator() == null) {
        assertThat(name, table.names(), hasItem(call.name()));
      }
      call.operands().forEach(operand -> check(operand, name, table));
    }
  }
}
