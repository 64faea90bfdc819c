import java.io.*;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import org.apache.seatunnel.api.table.catalog.SeaTunnelDataTypeConvertorUtil;
import org.apache.seatunnel.api.table.type.*;
import org.apache.seatunnel.transform.sql.zeta.ZetaSQLEngine;

/**
 * Runs each line of standard input as a query in SeaTunnel's own SQL engine, on the row in the file that is given as the
 * argument. A job cannot do this, because the first query that fails would end it.
 */
public class SqlOracle {
  public static void main(String[] args) throws IOException {
    List<String> names = new ArrayList<>();
    List<SeaTunnelDataType<?>> types = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0])).stream().skip(1).toList()) {
      String[] cells = line.split("\t", -1);
      SeaTunnelDataType<?> type = SeaTunnelDataTypeConvertorUtil.deserializeSeaTunnelDataType(cells[0], cells[1]);
      names.add(cells[0]);
      types.add(type);
      values.add(cells[2].equals("null") ? null : parse(type, cells[2]));
    }
    names.add("r");
    types.add(SeaTunnelDataTypeConvertorUtil.deserializeSeaTunnelDataType(
        "r", "{ n = int, s = string, inner { s = string }, tags = \"map<string, int>\" }"));
    Map<String, Object> nested =
        Map.of("n", 1, "s", "outer", "inner", new SeaTunnelRow(new Object[] {"inner"}), "tags", Map.of("k", 2));
    String[] fields = ((SeaTunnelRowType) types.get(types.size() - 1)).getFieldNames();
    values.add(new SeaTunnelRow(Arrays.stream(fields).map(nested::get).toArray()));

    SeaTunnelRowType rowType =
        new SeaTunnelRowType(names.toArray(new String[0]), types.toArray(new SeaTunnelDataType<?>[0]));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String query : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
      out.println("> " + run(query, rowType, new SeaTunnelRow(values.toArray())));
    }
  }

  static Object parse(SeaTunnelDataType<?> type, String text) {
    return switch (type.getSqlType()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case TINYINT -> Byte.valueOf(text);
      case SMALLINT -> Short.valueOf(text);
      case INT -> Integer.valueOf(text);
      case BIGINT -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case BYTES -> Base64.getDecoder().decode(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text);
      default -> text;
    };
  }

  static String run(String query, SeaTunnelRowType rowType, SeaTunnelRow row) {
    try {
      ZetaSQLEngine engine = new ZetaSQLEngine();
      engine.init("t0", "t0", rowType, query);
      SeaTunnelDataType<?> type = engine.typeMapping(new ArrayList<>()).getFieldType(0);
      SeaTunnelRow result = engine.transformBySQL(row);
      if (result == null) return "no row";
      Object value = result.getField(0);
      if (value instanceof byte[] bytes) value = HexFormat.of().formatHex(bytes);
      return type + " " + (value == null ? "null" : "[" + value + "]");
    } catch (RuntimeException | StackOverflowError error) {
      return "error";
    }
  }
}
