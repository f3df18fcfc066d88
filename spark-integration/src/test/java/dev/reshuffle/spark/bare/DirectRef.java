package dev.reshuffle.spark.bare;

import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.apache.spark.SparkConf;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpoint;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcTimeout;
import scala.concurrent.Future;
import scala.concurrent.Future$;
import scala.reflect.ClassTag;

/** Stands in for Spark's RPC: a message is answered on the sender's thread, and no port opens. */
final class DirectRef extends RpcEndpointRef {
  private final transient UnaryOperator<Object> answer;

  private DirectRef(SparkConf conf, UnaryOperator<Object> answer) {
    super(conf);
    this.answer = answer;
  }

  /** Delivers one message at a time, as an endpoint's own thread would. */
  static DirectRef to(RpcEndpoint endpoint, SparkConf conf) {
    return new DirectRef(
        conf,
        message -> {
          Reply reply = new Reply(new CompletableFuture<>());
          synchronized (endpoint) {
            endpoint.receiveAndReply(reply).apply(message);
          }
          return reply.value().join();
        });
  }

  /** An executor that does nothing: its answers to requests are events of their own. */
  static DirectRef idle(SparkConf conf) {
    return new DirectRef(conf, message -> true);
  }

  @Override
  public RpcAddress address() {
    return new RpcAddress("127.0.0.1", 0);
  }

  @Override
  public String name() {
    return "direct";
  }

  @Override
  public void send(Object message) {}

  @Override
  @SuppressWarnings("unchecked") // As in Spark, the asker knows the type of the answer.
  public <T> Future<T> ask(Object message, RpcTimeout timeout, ClassTag<T> type) {
    return Future$.MODULE$.successful((T) answer.apply(message));
  }

  private record Reply(CompletableFuture<Object> value) implements RpcCallContext {
    @Override
    public void reply(Object response) {
      value.complete(response);
    }

    @Override
    public void sendFailure(Throwable failure) {
      value.completeExceptionally(failure);
    }

    @Override
    public RpcAddress senderAddress() {
      return null;
    }
  }
}
