package dev.aragonite.calcite.optimize.compile;

import dev.aragonite.calcite.optimize.rewrite.Plans;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaRecordType;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelRecordType;

/**
 * The types that code is generated with. A value of a row type is an {@code Object[]} at run time,
 * but Calcite declares variables for it with a record class that it never defines.
 */
final class RowsAsArrays extends JavaTypeFactoryImpl {
  private final JavaTypeFactory host;
  private final Set<RelDataType> tableRows = new HashSet<>();

  RowsAsArrays(JavaTypeFactory host, RelNode plan) {
    super(host.getTypeSystem());
    this.host = host;
    for (RelNode node : Plans.nodes(plan)) {
      if (node instanceof TableScan
          || node instanceof TableFunctionScan
          || node instanceof TableModify) {
        tableRows.add(node.getTable() == null ? node.getRowType() : node.getTable().getRowType());
      }
    }
  }

  @Override
  public Type getJavaClass(RelDataType type) {
    boolean value =
        type instanceof RelRecordType
            && !(type instanceof JavaRecordType)
            && !tableRows.contains(type);
    return value ? Object[].class : host.getJavaClass(type);
  }
}
