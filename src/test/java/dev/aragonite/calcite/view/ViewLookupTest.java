package dev.aragonite.calcite.view;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ListTransientTable;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.schema.impl.ViewTableMacro;
import org.junit.jupiter.api.Test;

class ViewLookupTest {
  /** Not SQL, so that any attempt to validate the view fails. */
  private static final String TEXT = "never parsed";

  private final SchemaPlus root = CalciteSchema.createRootSchema(false).plus();
  private final SchemaPlus sales = root.add("Sales", new AbstractSchema());

  private ViewDefinition find(boolean caseSensitive, String... name) {
    CalciteConnectionConfig config =
        CalciteConnectionConfig.DEFAULT.set(
            CalciteConnectionProperty.CASE_SENSITIVE, "" + caseSensitive);
    return new ViewLookup(
            new CalciteCatalogReader(
                CalciteSchema.from(root), List.of("Sales"), new JavaTypeFactoryImpl(), config))
        .find(List.of(name));
  }

  private static TableMacro view(SchemaPlus schema, String sql) {
    return ViewTable.viewMacro(schema, sql, null, null, null);
  }

  @Test
  void readsAViewWithoutValidatingIt() {
    sales.add("Big", ViewTable.viewMacro(sales, TEXT, List.of("Other"), null, true));
    ViewDefinition expected =
        new ViewDefinition(List.of("Sales", "Big"), TEXT, List.of("Other"), true);
    assertThat(find(true, "Big"), is(expected));
    assertThat(find(true, "Sales", "Big"), is(expected));
    assertThat(find(false, "SALES", "BIG"), is(expected));
    assertThat(find(true, "BIG"), nullValue());
    assertThat(find(true, "Nowhere", "Big"), nullValue());
  }

  @Test
  void aTableEarlierOnThePathHidesAView() {
    root.add("V", view(root, TEXT));
    assertThat(find(true, "V").qualifiedName(), contains("V"));
    sales.add("V", new ListTransientTable("V", new JavaTypeFactoryImpl().builder().build()));
    assertThat(find(true, "V"), nullValue());
  }

  @Test
  void followsReplacementAndRemoval() {
    sales.add("V", view(sales, "first"));
    sales.add("V", view(sales, "second"));
    assertThat(find(true, "V").sql(), is("second"));
    CalciteSchema.from(sales).removeFunction("V");
    assertThat(find(true, "V"), nullValue());
  }

  @Test
  void findsAViewThatASchemaSupplies() {
    root.add(
        "Own",
        new AbstractSchema() {
          @Override
          protected Multimap<String, Function> getFunctionMultimap() {
            return ImmutableMultimap.of("Supplied", view(sales, TEXT));
          }
        });
    assertThat(
        find(false, "own", "supplied"),
        is(new ViewDefinition(List.of("Own", "Supplied"), TEXT, List.of("Sales"), null)));
  }

  @Test
  void leavesAHostsOwnMacroToTheHost() {
    sales.add(
        "V",
        new ViewTableMacro(CalciteSchema.from(sales), TEXT, null, null, false) {
          @Override
          public TranslatableTable apply(List<?> arguments) {
            throw new UnsupportedOperationException();
          }
        });
    assertThat(find(true, "V"), nullValue());
  }
}
