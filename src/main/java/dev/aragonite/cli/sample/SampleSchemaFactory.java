package dev.aragonite.cli.sample;

import static io.trino.tpch.Distributions.getDefaultDistributions;

import com.google.common.base.Suppliers;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** Makes the eight TPC-H tables at the model's {@code scale}. */
public final class SampleSchemaFactory implements SchemaFactory {
  /**
   * Comments are cut from this pool. The standard one, of 300 MB, takes seconds to build, so the
   * sample's comments differ from TPC-H's; every other column is the same.
   */
  private static final Supplier<TextPool> TEXT =
      Suppliers.memoize(() -> new TextPool(256 * 1024, getDefaultDistributions()));

  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
    if (!(operand.get("scale") instanceof Number scale) || scale.doubleValue() < 0.0001) {
      throw new IllegalArgumentException("the sample needs a \"scale\" of at least 0.0001");
    }
    Map<String, Table> tables = new LinkedHashMap<>();
    tables(scale.doubleValue()).forEach(table -> tables.put(table.name(), table));
    return new AbstractSchema() {
      @Override
      protected Map<String, Table> getTableMap() {
        return tables;
      }
    };
  }

  private static List<SampleTable<?>> tables(double scale) {
    return List.of(
        new SampleTable<>(
            TpchTable.REGION,
            5,
            List.of("r_regionkey"),
            () -> new RegionGenerator(getDefaultDistributions(), TEXT.get())),
        new SampleTable<>(
            TpchTable.NATION,
            25,
            List.of("n_nationkey"),
            () -> new NationGenerator(getDefaultDistributions(), TEXT.get())),
        new SampleTable<>(
            TpchTable.SUPPLIER,
            10_000 * scale,
            List.of("s_suppkey"),
            () -> new SupplierGenerator(scale, 1, 1, getDefaultDistributions(), TEXT.get())),
        new SampleTable<>(
            TpchTable.CUSTOMER,
            150_000 * scale,
            List.of("c_custkey"),
            () -> new CustomerGenerator(scale, 1, 1, getDefaultDistributions(), TEXT.get())),
        new SampleTable<>(
            TpchTable.PART,
            200_000 * scale,
            List.of("p_partkey"),
            () -> new PartGenerator(scale, 1, 1, getDefaultDistributions(), TEXT.get())),
        // At small scales the generator repeats a part's suppliers, so partsupp has no key.
        new SampleTable<>(
            TpchTable.PART_SUPPLIER,
            800_000 * scale,
            List.of(),
            () -> new PartSupplierGenerator(scale, 1, 1, TEXT.get())),
        new SampleTable<>(
            TpchTable.ORDERS,
            1_500_000 * scale,
            List.of("o_orderkey"),
            () -> new OrderGenerator(scale, 1, 1, getDefaultDistributions(), TEXT.get())),
        new SampleTable<>(
            TpchTable.LINE_ITEM,
            6_000_000 * scale,
            List.of("l_orderkey", "l_linenumber"),
            () -> new LineItemGenerator(scale, 1, 1, getDefaultDistributions(), TEXT.get())));
  }
}
