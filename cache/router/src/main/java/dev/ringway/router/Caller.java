package dev.ringway.router;

import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Request;

/** The two halves of serving one client: what is answered here, and what is passed on. */
record Caller<R extends Request>(Conversation<R> conversation, Forwarder<R> forwarder) {}
