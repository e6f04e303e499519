import { memo } from "react";
import styles from "./PlanCard.module.css";

export const PlanCard = memo(function PlanCard({ name, price }: { name: string; price: number }) {
  return (
    <article className={styles.card}>
      <h2 className={styles.title}>{name}</h2>
      <p>${price}</p>
    </article>
  );
});
