package dev.ringway.dns;

import java.util.Arrays;
import java.util.List;
import org.xbill.DNS.Message;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;

/**
 * Records of one name and type that never change, encoded once. Their compressed names hold in
 * every reply, since every question for that name has the same length.
 */
final class FixedAnswer {
  final int type;
  final int answers;
  final int additionals;

  /** The answers, and then the additional records. */
  final byte[] records;

  final int answerBytes;

  FixedAnswer(List<? extends Record> answer, List<? extends Record> additional) {
    Record first = answer.get(0);
    type = first.getType();
    answers = answer.size();
    additionals = additional.size();
    Message message = new Message(0);
    message.addRecord(Record.newRecord(first.getName(), type, first.getDClass()), Section.QUESTION);
    int questionEnd = message.toWire().length;
    answer.forEach(record -> message.addRecord(record, Section.ANSWER));
    answerBytes = message.toWire().length - questionEnd;
    additional.forEach(record -> message.addRecord(record, Section.ADDITIONAL));
    byte[] whole = message.toWire();
    records = Arrays.copyOfRange(whole, questionEnd, whole.length);
  }
}
