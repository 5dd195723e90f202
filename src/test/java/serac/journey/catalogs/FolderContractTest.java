package serac.journey.catalogs;

import java.util.Map;
import serac.core.catalog.Places;
import serac.core.settings.ConnectionSpec;

class FolderContractTest extends WorkflowContract {
  @Override
  ConnectionSpec start() {
    return Places.specFor(folder.toString(), Map.of());
  }
}
