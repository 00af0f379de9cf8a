package dev.ringway.spring;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Has the application's transaction managers note when each transaction began. */
final class TransactionStarts implements BeanPostProcessor, TransactionExecutionListener {
  private static final ThreadLocal<@Nullable Began> BEGINNING = new ThreadLocal<>();

  /** Kept among the synchronizations, so that it is suspended and resumed with its transaction. */
  private record Began(long nanos) implements TransactionSynchronization {}

  /** Returns the reading of {@link System#nanoTime} for this thread's transaction, if noted. */
  static @Nullable Long ofCurrent() {
    for (TransactionSynchronization each :
        TransactionSynchronizationManager.getSynchronizations()) {
      if (each instanceof Began began) {
        return began.nanos;
      }
    }
    return null;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AbstractPlatformTransactionManager manager) {
      // The application's own list may be immutable.
      List<TransactionExecutionListener> listeners =
          new ArrayList<>(manager.getTransactionExecutionListeners());
      listeners.add(this);
      manager.setTransactionExecutionListeners(listeners);
    }
    return bean;
  }

  @Override
  public void beforeBegin(TransactionExecution transaction) {
    BEGINNING.set(new Began(System.nanoTime()));
  }

  @Override
  public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
    Began began = BEGINNING.get();
    BEGINNING.remove();
    if (began != null
        && failure == null
        && transaction.isNewTransaction()
        && TransactionSynchronizationManager.isSynchronizationActive()) {
      TransactionSynchronizationManager.registerSynchronization(began);
    }
  }
}
