package serac.journey.catalogs;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import serac.core.catalog.Places;
import serac.core.settings.ConnectionSpec;

@Tag("slow")
class GlueContractTest extends WorkflowContract {
  @Override
  ConnectionSpec start() throws IOException {
    String url = closedAtEnd(new FakeGlue()).url();
    return Places.specFor(
        "glue:us-east-1",
        Map.of(
            "glue.endpoint",
            url,
            "s3.endpoint",
            url,
            "s3.access-key-id",
            "made-up",
            "s3.secret-access-key",
            "made-up-key",
            "warehouse",
            folder.toString()));
  }
}
