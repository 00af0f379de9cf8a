package dev.ringway.spring.example;

public record Book(long id, String title) {}
