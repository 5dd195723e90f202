package serac.core.storage;

import static serac.core.text.Messages.tr;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import serac.core.SeracException;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;

/** Completes a connection's properties for Iceberg's AWS clients. */
public final class AwsSettings {
  public static final String REGION = "client.region";
  public static final String PROFILE = "client.profile-name";
  public static final String ENDPOINT = "s3.endpoint";
  public static final String ACCESS_KEY = "s3.access-key-id";
  public static final String SECRET_KEY = "s3.secret-access-key";
  private static final String SESSION_TOKEN = "s3.session-token";
  private static final String PROVIDER = "client.credentials-provider";

  private AwsSettings() {}

  public static Map<String, String> complete(Map<String, String> given) {
    // A desktop is no EC2 instance, and asking for the instance's role there only stalls.
    if (SdkSystemSetting.AWS_EC2_METADATA_DISABLED.getNonDefaultStringValue().isEmpty()) {
      System.setProperty(SdkSystemSetting.AWS_EC2_METADATA_DISABLED.property(), "true");
    }
    Map<String, String> all = new HashMap<>(given);
    all.putIfAbsent("http-client.type", "urlconnection");
    all.putIfAbsent("http-client.urlconnection.connection-timeout-ms", "10000");
    all.putIfAbsent("http-client.urlconnection.socket-timeout-ms", "30000");
    all.putIfAbsent("s3.retry.num-retries", "2");
    all.putIfAbsent("s3.retry.min-wait-ms", "200");
    if (given.containsKey("s3.region")) {
      all.putIfAbsent(REGION, given.get("s3.region"));
    }
    if (given.containsKey(ENDPOINT)) {
      all.putIfAbsent(REGION, "us-east-1");
      all.putIfAbsent("s3.path-style-access", "true");
    }
    if (!given.containsKey(PROVIDER)
        && (given.containsKey(PROFILE) || given.containsKey(ACCESS_KEY))) {
      all.put(PROVIDER, Login.class.getName());
      Stream.of(PROFILE, ACCESS_KEY, SECRET_KEY, SESSION_TOKEN)
          .filter(given::containsKey)
          .forEach(key -> all.put(PROVIDER + "." + key, given.get(key)));
    }
    return all;
  }

  /**
   * Gives every AWS client the profile or keys of the connection, which Iceberg has no properties
   * for.
   */
  public record Login(AwsCredentialsProvider source) implements AwsCredentialsProvider {
    /** Iceberg calls this by its name. */
    public static Login create(Map<String, String> properties) {
      String key = properties.get(ACCESS_KEY);
      if (key == null) {
        return new Login(ProfileCredentialsProvider.create(properties.get(PROFILE)));
      }
      String secret = properties.get(SECRET_KEY);
      if (secret == null) {
        throw new SeracException(
            tr("The connection has an access key but no secret key. Add %s.", SECRET_KEY));
      }
      String token = properties.get(SESSION_TOKEN);
      return new Login(
          StaticCredentialsProvider.create(
              token == null
                  ? AwsBasicCredentials.create(key, secret)
                  : AwsSessionCredentials.create(key, secret, token)));
    }

    @Override
    public AwsCredentials resolveCredentials() {
      return source.resolveCredentials();
    }
  }
}
