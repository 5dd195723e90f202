package serac.journey.catalogs;

import java.util.Map;
import serac.core.catalog.Places;
import serac.core.settings.ConnectionSpec;

@NeedsServers
class HiveContractTest extends WorkflowContract {
  @Override
  ConnectionSpec start() throws Exception {
    return Places.specFor(
        "thrift://" + closedAtEnd(ServerProcess.hive(folder)).address(),
        Map.of("warehouse", "file:" + folder.resolve("warehouse")));
  }
}
