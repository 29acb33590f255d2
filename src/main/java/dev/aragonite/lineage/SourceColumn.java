package dev.aragonite.lineage;

import java.util.Arrays;
import java.util.List;
import org.apiguardian.api.API;

/**
 * A column of a stored table.
 *
 * @param table the table's qualified name
 */
@API(status = API.Status.STABLE)
public record SourceColumn(List<String> table, String column) implements Comparable<SourceColumn> {
  public String tableName() {
    return String.join(".", table);
  }

  @Override
  public int compareTo(SourceColumn other) {
    int byTable = Arrays.compare(table.toArray(String[]::new), other.table.toArray(String[]::new));
    return byTable != 0 ? byTable : column.compareTo(other.column);
  }

  @Override
  public String toString() {
    return tableName() + "." + column;
  }
}
