import { listOffsetsV7, offsetCommitV8, offsetFetchV8 } from "@platformatic/kafka";
import type { Cluster } from "../cluster/cluster.ts";
import { allRequests, byLeader, byTopic, nameOf, type Partition, partitionNamed } from "../cluster/partitions.ts";

/** By the partition's name. Each offset is that of the next message to read. */
export type Offsets = Readonly<Record<string, number>>;

export const [LATEST, EARLIEST] = [-1, -2];
export const [READ_UNCOMMITTED, READ_COMMITTED] = [0, 1];

/** `time` is `EARLIEST`, `LATEST` or a timestamp. Leaves out a partition that has no message from that timestamp on. */
export function offsetsAt(
  cluster: Cluster,
  partitions: Partition[],
  time: number,
  isolation: number,
): Promise<Offsets> {
  const ask = ({ index }: Partition): listOffsetsV7.ListOffsetsRequestPartition => ({
    partitionIndex: index,
    currentLeaderEpoch: -1,
    timestamp: BigInt(time),
  });
  return cluster.retrying(async () => {
    const topics = await cluster.topics(byTopic(partitions).map(([name]) => name));
    const answers = await allRequests(
      byLeader(partitions, topics).map(([leader, own]) => {
        const asked = byTopic(own).map(([name, some]) => ({ name, partitions: some.map(ask) }));
        return cluster.toBroker(leader, "list offsets", (to) => listOffsetsV7.api.async(to, -1, isolation, asked));
      }),
    );
    return toOffsets(
      answers.flatMap((answer) => answer.topics),
      ({ offset }) => offset,
    );
  });
}

/** Leaves out a partition for which the group has no offset. */
export async function groupOffsets(cluster: Cluster, groupId: string, partitions: Partition[]): Promise<Offsets> {
  const topics = byTopic(partitions).map(([name, own]) => ({ name, partitionIndexes: own.map(({ index }) => index) }));
  const { groups } = await cluster.toCoordinator("group", groupId, `read the offsets of "${groupId}"`, (connection) =>
    offsetFetchV8.api.async(connection, [{ groupId, memberEpoch: -1, topics }], true),
  );
  return toOffsets(groups[0]?.topics ?? [], ({ committedOffset }) => committedOffset);
}

/** Commits without joining the group, which Kafka allows while the group has no members. */
export async function commitOffsets(cluster: Cluster, group: string, offsets: Offsets): Promise<void> {
  const partitions = Object.entries(offsets).map(([name, offset]) => ({ ...partitionNamed(name), offset }));
  const topics = byTopic(partitions).map(([name, own]) => ({
    name,
    partitions: own.map(({ index, offset }) => ({
      partitionIndex: index,
      committedOffset: BigInt(offset),
      committedLeaderEpoch: -1,
      committedMetadata: "",
    })),
  }));
  await cluster.toCoordinator("group", group, `commit the offsets of "${group}"`, (connection) =>
    offsetCommitV8.api.async(connection, group, -1, "", null, topics),
  );
}

function toOffsets<Answer extends { partitionIndex: number }>(
  topics: readonly { name: string; partitions: Answer[] }[],
  offsetOf: (answer: Answer) => bigint,
): Offsets {
  const entries = topics.flatMap(({ name: topic, partitions }) =>
    partitions.map((one) => [nameOf({ topic, index: one.partitionIndex }), Number(offsetOf(one))] as const),
  );
  return Object.fromEntries(entries.filter(([, offset]) => offset >= 0));
}
