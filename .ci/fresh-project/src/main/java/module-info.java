module shop {
  requires dev.ringway.client;
  requires dev.ringway.client.codec;
}
