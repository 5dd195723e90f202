package serac.core.spark;

import static java.util.Objects.requireNonNullElse;
import static serac.core.text.Messages.tr;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.ExecutePlanResponse.ExecutionProgress.StageInfo;
import org.apache.spark.connect.proto.InterruptRequest;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.UserContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import serac.core.CancelledException;
import serac.core.Failures;
import serac.core.Progress;
import serac.core.SeracException;

/**
 * One session on a Spark Connect server, through the protocol's own generated classes. Unlike
 * Spark's client it never retries, so a dead server is noticed at once and no statement runs twice.
 */
final class SparkClient implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SparkClient.class);
  private static final String CLIENT = "serac";
  private static final int PATIENCE_SECONDS = 8;
  private static final int POLL_MILLIS = 200;
  private static final int POLLS_PER_PING = 15;
  private static final int MAX_MESSAGE_BYTES = 128 << 20;

  private final SparkServer server;
  private final ManagedChannel channel;
  private final UserContext user;
  private final String session = UUID.randomUUID().toString();
  private boolean hasSession;

  SparkClient(SparkServer server, Optional<String> token) {
    this.server = server;
    Map<String, String> given = new HashMap<>(server.headers());
    this.user =
        UserContext.newBuilder()
            .setUserId(requireNonNullElse(given.remove("user_id"), CLIENT))
            .build();
    token.ifPresent(secret -> given.put("authorization", "Bearer " + secret));
    Metadata headers = new Metadata();
    given.forEach(
        (name, value) ->
            headers.put(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), value));
    this.channel =
        Grpc.newChannelBuilderForAddress(
                server.host(),
                server.port(),
                server.tls() ? TlsChannelCredentials.create() : InsecureChannelCredentials.create())
            .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
            .maxInboundMessageSize(MAX_MESSAGE_BYTES)
            .build();
  }

  /**
   * Releasing a session that never was is the one request that makes the server do and keep
   * nothing.
   */
  void ping() {
    try {
      release(UUID.randomUUID().toString());
    } catch (StatusRuntimeException e) {
      hasSession = false;
      throw failure(e);
    }
  }

  /** Returns when the statement has ended. A cancel interrupts it on the server. */
  void run(String sql, String stage, Progress progress) {
    progress.report(stage, 0, 0);
    hasSession = true;
    Execution execution = new Execution();
    SparkConnectServiceGrpc.newStub(channel)
        .executePlan(
            ExecutePlanRequest.newBuilder()
                .setSessionId(session)
                .setUserContext(user)
                .setClientType(CLIENT)
                .setPlan(
                    Plan.newBuilder()
                        .setRoot(Relation.newBuilder().setSql(SQL.newBuilder().setQuery(sql))))
                .build(),
            execution);
    try {
      for (int polls = 1; !execution.endsWithin(POLL_MILLIS); polls++) {
        List<StageInfo> stages = execution.stages;
        progress.report(
            stage,
            stages.stream().mapToLong(StageInfo::getNumCompletedTasks).sum(),
            stages.stream().mapToLong(StageInfo::getNumTasks).sum());
        if (polls % POLLS_PER_PING == 0) {
          ping();
        }
      }
    } catch (CancelledException e) {
      interrupt(execution);
      throw e;
    }
    Throwable failure = execution.failure;
    if (failure != null) {
      throw failure(failure);
    }
  }

  private void interrupt(Execution execution) {
    try {
      InterruptRequest request =
          InterruptRequest.newBuilder()
              .setSessionId(session)
              .setUserContext(user)
              .setInterruptType(InterruptRequest.InterruptType.INTERRUPT_TYPE_ALL)
              .build();
      LOG.debug(
          "Interrupted {} operations", impatient().interrupt(request).getInterruptedIdsCount());
      if (!execution.endsWithin(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS))) {
        LOG.warn("Spark has not confirmed that the job has stopped");
      }
    } catch (StatusRuntimeException e) {
      LOG.warn("Could not interrupt the job on Spark", e);
    }
  }

  private SeracException failure(Throwable cause) {
    Status status = Status.fromThrowable(cause);
    String detail =
        status.getCause() != null
            ? Failures.explain(status.getCause())
            : requireNonNullElse(status.getDescription(), status.getCode().name());
    return new SeracException(
        switch (status.getCode()) {
          case UNAVAILABLE ->
              tr(
                  "The Spark server at %s cannot be reached: %s. Check that it is running, or remove %s from the connection to work on this machine.",
                  server.address(), detail, SparkServer.REMOTE);
          case DEADLINE_EXCEEDED ->
              tr(
                  "The Spark server at %s did not answer within %d seconds. Check that it is running and can be reached.",
                  server.address(), PATIENCE_SECONDS);
          case UNAUTHENTICATED, PERMISSION_DENIED ->
              tr(
                  "The Spark server at %s refused the login: %s. Check %s.",
                  server.address(), detail, SparkServer.TOKEN);
          case UNIMPLEMENTED ->
              tr(
                  "%s is not a Spark Connect server of version 4.0 or newer. Check %s.",
                  server.address(), SparkServer.REMOTE);
          default -> tr("Spark failed: %s", detail);
        },
        cause);
  }

  private void release(String id) {
    ReleaseSessionRequest request =
        ReleaseSessionRequest.newBuilder().setSessionId(id).setUserContext(user).build();
    LOG.trace("Released the session {}", impatient().releaseSession(request).getSessionId());
  }

  private SparkConnectServiceGrpc.SparkConnectServiceBlockingStub impatient() {
    return SparkConnectServiceGrpc.newBlockingStub(channel)
        .withDeadlineAfter(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    try {
      if (hasSession) {
        release(session);
      }
    } catch (StatusRuntimeException e) {
      LOG.debug("The session on Spark is left to time out", e);
    } finally {
      channel.shutdownNow();
    }
  }

  /** Hears the answers to one statement. */
  private static final class Execution implements StreamObserver<ExecutePlanResponse> {
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile List<StageInfo> stages = List.of();
    private volatile @Nullable Throwable failure;

    boolean endsWithin(long millis) {
      try {
        return ended.await(millis, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancelledException();
      }
    }

    @Override
    public void onNext(ExecutePlanResponse response) {
      if (response.hasExecutionProgress()) {
        stages = response.getExecutionProgress().getStagesList();
      }
    }

    @Override
    public void onError(Throwable cause) {
      failure = cause;
      ended.countDown();
    }

    @Override
    public void onCompleted() {
      ended.countDown();
    }
  }
}
